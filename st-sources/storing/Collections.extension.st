"How collections are written as source. The library's own say what they hold. A program's subclass may have a state and
an add: of its own, so it is written variable by variable."

String extend [
    String class >> withPieces: pieces [
        "Joins Strings and code points. This is how storeString writes what a literal cannot hold."
        ^self streamContents: [:out |
            pieces do: [:each | each isInteger ifTrue: [out nextPut: each asCharacter] ifFalse: [out nextPutAll: each]]]
    ]

    storeOn: aStream [
        self class == String ifFalse: [^super storeOn: aStream].
        self storeTextOn: aStream
    ]
    describeOn: aStoreStream [
        self class == String ifFalse: [^aStoreStream make: self class with: #withAll: parts: {String withAll: self}].
        self storeTextOn: aStoreStream.
        (self isReadOnlyObject not and: [self fitsInLiteral]) ifTrue: [aStoreStream nextPutAll: ' copy']
    ]

    "Private"
    fitsInLiteral [ ^self allSatisfy: [:each | self fitsInLiteral: each] ]
    fitsInLiteral: aCharacter [
        "A carriage return would be read as a line feed, and a surrogate has no UTF-8 form."
        ^aCharacter value ~= 13 and: [(aCharacter value between: 16rD800 and: 16rDFFF) not]
    ]
    storeTextOn: aStream [
        | rest |
        self fitsInLiteral ifTrue: [^self printOn: aStream].
        aStream nextPut: $(; nextPutAll: (StoreStream nameOf: String); nextPutAll: ' withPieces: #('.
        rest := self readStream.
        [aStream print: ((rest nextWhile: [:each | self fitsInLiteral: each]) ifEmpty: [rest next value]).
         rest atEnd] whileFalse: [aStream space].
        aStream nextPutAll: '))'
    ]
]

Symbol extend [
    isStoredInPlace [ ^true ]
    storeOn: aStream [
        self fitsInLiteral ifTrue: [
            ^(self includes: $!) ifTrue: [aStream nextPut: $#; print: self asString] ifFalse: [self printOn: aStream]].
        self asString storeOn: aStream.
        aStream nextPutAll: ' asSymbol'
    ]
]

ByteArray extend [
    storeOn: aStream [ self class == ByteArray ifTrue: [self printOn: aStream] ifFalse: [super storeOn: aStream] ]
    describeOn: aStoreStream [
        self class == ByteArray ifFalse: [^super describeOn: aStoreStream].
        aStoreStream print: self.
        self isReadOnlyObject ifFalse: [aStoreStream nextPutAll: ' copy']
    ]
]

UUID extend [
    describeOn: aStoreStream [
        self class == UUID ifFalse: [^super describeOn: aStoreStream].
        aStoreStream nextPut: $(; name: UUID; nextPutAll: ' fromString: '; print: self asString; nextPut: $)
    ]
]

Array extend [
    describeOn: aStoreStream [
        self class == Array & aStoreStream splits not
            ifTrue: [aStoreStream parts: self]
            ifFalse: [super describeOn: aStoreStream]
    ]
]

Interval extend [
    describeOn: aStoreStream [
        (self class == Interval and: [start isInteger & stop isInteger & step isInteger])
            ifTrue: [aStoreStream print: self]
            ifFalse: [super describeOn: aStoreStream]
    ]
]

Association extend [
    describeOn: aStoreStream [
        self class == Association & aStoreStream splits not
            ifTrue: [aStoreStream make: Association with: #key:value: parts: {key. value}]
            ifFalse: [super describeOn: aStoreStream]
    ]
]

OrderedCollection extend [
    describeOn: aStoreStream [
        self class == OrderedCollection ifFalse: [^super describeOn: aStoreStream].
        aStoreStream make: OrderedCollection holding: [aStoreStream parts: self]
    ]
]

HashedCollection extend [
    describeOn: aStoreStream [
        aStoreStream waitFor: (self isDictionary ifTrue: [self keys] ifFalse: [self]).
        self isDescribedByElements
            ifTrue: [^aStoreStream make: self class holding: [self describeElementsOn: aStoreStream]].
        aStoreStream make: self basicNewExpression fill: [
            self describeSlotsOn: aStoreStream.
            aStoreStream send: 'rehash']
    ]

    "Private"
    isDescribedByElements [ ^self class isLibrary and: [(self respondsTo: #hashBlock:) not] ]
    describeElementsOn: aStoreStream [ aStoreStream parts: self ]
]

Dictionary extend [
    describeOn: aStoreStream [
        "Associations that I have given out may be held elsewhere too."
        (self keepsAssociations and: [self isDescribedByElements]) ifFalse: [^super describeOn: aStoreStream].
        aStoreStream waitFor: self associations; make: (StoreStream nameOf: self class) , ' new' fill: [
            self associationsDo: [:each | aStoreStream send: 'add: '; part: each]]
    ]

    "Private"
    describeElementsOn: aStoreStream [
        | separator |
        separator := ''.
        aStoreStream nextPut: ${.
        self keysAndValuesDo: [:key :value |
            aStoreStream nextPutAll: separator; part: key; nextPutAll: ' -> '; part: value.
            separator := '. '].
        aStoreStream nextPut: $}
    ]
]
