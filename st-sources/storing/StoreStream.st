WriteStream subclass: StoreStream [
    | subject splits pieces shell isLate separator |
    <comment: 'I take down how one object is written as source. Its parts are not written but noted, so my pieces are
text and parts in turn. Where I split, an object that can be made empty and filled afterwards has a shell, and my pieces
are only the messages that fill that.'>

    StoreStream class >> splitting: aBoolean [ ^(self on: (String new: 32)) setSplits: aBoolean ]

    StoreStream class >> nameOf: aClass [
        "An expression for it, even where the program has taken a library class's name."
        (Smalltalk at: aClass globalName ifAbsent: [nil]) == aClass ifTrue: [^aClass globalName].
        aClass isLibrary ifTrue: [^'(VariableScope library at: #' , aClass name , ')'].
        ^NoSourceForm signalFor: 'The class ' , aClass name , ', which is not in the system,'
    ]

    setSplits: aBoolean [
        splits := aBoolean.
        pieces := OrderedCollection new.
        isLate := false
    ]

    pieces [ ^pieces asArray copyWith: self contents ]
    shell [ ^shell ]
    isLate [ ^isLate ]
    splits [ ^splits ]

    follow: anObject [
        "Takes down what its own storeOn: writes."
        subject := anObject.
        anObject storeOn: self
    ]
    store: anObject [ anObject hasOwnStoreOn ifTrue: [self part: anObject] ifFalse: [anObject storeOn: self] ]
    storeInherited: anObject [
        "The first time for the object that I follow, it has sent storeOn: to super."
        anObject == subject ifFalse: [^self part: anObject].
        subject := nil.
        anObject describeOn: self
    ]

    "For describeOn:"
    part: anObject [
        (anObject class includesBehavior: Object) ifFalse: [^NoSourceForm signalFor: anObject class nameWithArticle].
        anObject isStoredInPlace ifTrue: [^anObject storeOn: self].
        pieces add: self contents; add: anObject.
        self resetContents
    ]
    parts: aCollection [
        self nextPut: ${.
        aCollection do: [:each | self part: each] separatedBy: [self nextPutAll: '. '].
        self nextPut: $}
    ]
    name: aClass [ self nextPutAll: (StoreStream nameOf: aClass) ]
    make: aClass with: keywords parts: anArray [
        self nextPut: $(; name: aClass.
        keywords keywords with: anArray do: [:keyword :each | self space; nextPutAll: keyword; space; part: each].
        self nextPut: $)
    ]
    make: aClass holding: aBlock [
        "For a collection. The block writes an Array of its elements."
        splits ifTrue: [^self make: (StoreStream nameOf: aClass) , ' new' fill: [self send: 'addAll: '. aBlock value]].
        self nextPut: $(; name: aClass; nextPutAll: ' withAll: '.
        aBlock value.
        self nextPut: $)
    ]
    make: expression fill: aBlock [
        "The block uses send: for each message to the new object."
        separator := ' '.
        splits ifTrue: [shell := expression. ^aBlock value].
        self nextPut: $(; nextPutAll: expression.
        aBlock value.
        self nextPutAll: (separator = ' ' ifTrue: [')'] ifFalse: ['; yourself)'])
    ]
    send: text [
        self nextPutAll: separator; nextPutAll: text.
        separator := '; '
    ]
    waitFor: keys [
        "Filling will hash or compare these, so they must be whole by then."
        isLate := keys anySatisfy: [:each |
            ((each class includesBehavior: Object) and: [each isString or: [each isStoredInPlace]]) not]
    ]
]
