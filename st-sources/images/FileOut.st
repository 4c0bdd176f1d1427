Object subclass: FileOut [
    | stream |
    <comment: 'I write classes as bracket syntax that loads again, with the values of their variables where those can be
written as source.'>

    FileOut class >> on: aStream [ ^self new setStream: aStream ]
    FileOut class >> write: aClassOrSmalltalk to: file [
        "The text is complete before the file is touched."
        | bytes |
        bytes := (String streamContents: [:text | aClassOrSmalltalk fileOutOn: text]) utf8Encoded.
        (FileStream write: file) closeAfter: [:out | out nextPutAll: bytes].
        ^file asFileReference
    ]
    FileOut class >> freeFileNamed: name [
        "The obvious name may be that of the file that the class was written in."
        | file count |
        file := (name , '.st') asFileReference.
        count := 0.
        [file exists] whileTrue: [file := (name , '.' , (count := count + 1) printString , '.st') asFileReference].
        ^file
    ]

    setStream: aStream [ stream := aStream ]

    writeProgram [
        "Library classes come first, while their names are sure to mean them."
        | changes |
        changes := LibraryClassChanges all.
        changes do: [:each | self writeChanges: each].
        self writeClasses: (Smalltalk allClasses reject: [:each | each isLibrary]).
        changes do: [:each | self writeValuesOf: each changedClass named: each classVarNames]
    ]
    writeClasses: classes [
        | ordered own |
        ordered := classes asArray sorted: [:a :b | (self rankOf: a) <= (self rankOf: b)].
        ordered do: [:each | self writeClass: each].
        own := ordered reject: [:each | each isLibrary].
        own do: [:each |
            | classInstVarNames |
            classInstVarNames := each class allInstVarNames allButFirst: Class instSize.
            self writeValuesOf: each named: each classVarNames , classInstVarNames].
        (PackageLoader new superclassesFirst: own)
            do: [:each | (each class includesSelector: #initialize) ifTrue: [self line: each name , ' initialize.']]
    ]

    "Definitions"
    rankOf: aClass [
        "Superclasses first; and a class that takes a library class's name after others, which may inherit from that."
        ^2 * (aClass allSuperclasses count: [:each | each isLibrary not])
            + ((VariableScope library includesKey: aClass name) ifTrue: [1] ifFalse: [0])
    ]
    writeClass: aClass [
        aClass isLibrary ifTrue: [self line: aClass name , ' extend ['] ifFalse: [self writeOpeningOf: aClass].
        self writeVariables: aClass instVarNames classSide: aClass class instVarNames of: aClass.
        aClass isLibrary ifFalse: [self declare: aClass classVarNames].
        self closeWithMethods: aClass class methods , aClass methods
    ]
    writeOpeningOf: aClass [
        self line: aClass superclass printString , ' subclass: ' , aClass name , ' ['.
        aClass shape == (aClass superclass ifNil: [Object]) shape ifFalse: [self pragma: 'shape' is: aClass shape].
        aClass comment isEmpty ifFalse: [self pragma: 'comment' is: aClass comment].
        aClass category ifNotNil: [:topic | self pragma: 'category' is: topic asString].
        aClass sharedPoolNames do: [:each | self pragma: 'import' is: each]
    ]
    writeChanges: changes [
        | class |
        class := changes changedClass.
        self line: class name , ' extend ['.
        self writeVariables: changes instVarNames classSide: changes classInstVarNames of: class.
        self declare: changes classVarNames; closeWithMethods: changes methods.
        changes removals do: [:each |
            self line: each key printString , ' removeSelector: ' , each value printString , '.']
    ]
    writeVariables: names classSide: classSideNames of: aClass [
        names isEmpty ifFalse: [self line: '    | ' , (' ' join: names) , ' |'].
        classSideNames isEmpty
            ifFalse: [self line: '    ' , aClass name , ' class [ | ' , (' ' join: classSideNames) , ' | ]']
    ]
    declare: classVarNames [ classVarNames do: [:each | self line: '    ' , each , ' := nil.'] ]
    pragma: keyword is: literal [ self line: '    <' , keyword , ': ' , literal printString , '>' ]

    closeWithMethods: methods [
        methods do: [:each | self line: ''; writeMethod: each].
        self line: ']'; line: ''
    ]
    writeMethod: aMethod [
        | body |
        body := aMethod sourceBody.
        (aMethod category == #'as yet unclassified' or: [body includesSubstring: '<category:'])
            ifFalse: [body := ' <category: ' , aMethod category asString printString , '>' , body].
        stream nextPutAll: '    '.
        aMethod methodClass isMeta ifTrue: [stream print: aMethod methodClass; nextPutAll: ' >> '].
        self line: aMethod sourcePattern , ' [' , body , ']'
    ]

    "Values"
    writeValuesOf: aClass named: names [
        "A library class is not called by its name, which the program may have taken by now."
        | receiver |
        receiver := aClass isLibrary
            ifTrue: ['(VariableScope library at: ' , aClass name printString , ')']
            ifFalse: [aClass name].
        names do: [:name |
            (aClass classPool includesKey: name)
                ifTrue: [self set: receiver , ' classVarNamed: ' , name printString to: (aClass classVarNamed: name)]
                ifFalse: [self set: receiver , ' instVarNamed: ' , name printString to: (aClass instVarNamed: name)]]
    ]
    set: variable to: value [
        value ifNil: [^self].
        self line: ((self canStore: value within: 12)
            ifTrue: [variable , ' put: (' , value storeString , ').']
            ifFalse: ['"' , variable , ' held ' , value class nameWithArticle , ', which has no source."'])
    ]
    canStore: anObject within: depth [
        "Not blocks, processes, open files or cycles."
        | class |
        class := anObject class.
        (anObject isNumber or: [anObject isBehavior or: [class isBits or: [class ~~ Array and: [anObject isLiteral]]]])
            ifTrue: [^true].
        (depth = 0 or: [class isCopiable not or: [anObject isKindOf: FileStream]]) ifTrue: [^false].
        ^(1 to: class instSize + anObject basicSize)
            allSatisfy: [:index | self canStore: (anObject instVarAt: index) within: depth - 1]
    ]

    line: aString [ stream nextPutAll: aString; nl ]
]
