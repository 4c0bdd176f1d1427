"GNU Smalltalk's names."

PackageLoader class extend [
    fileInPackages: names [ names do: [:each | self fileInPackage: each] ]
    fileInPackage: name [
        (GnuPackage named: name near: #()) ifNotNil: [:package | ProjectLoader new load: package parts: #('')]
    ]
]

SystemDictionary extend [
    getArgc [ ^self arguments size ]
    getArgv: index [ ^self arguments at: index ]
]

Behavior extend [
    evaluate: source [ ^Compiler evaluate: source ]
    allSubinstancesDo: aBlock [ self allSubInstances do: aBlock ]
]

Class extend [
    shape: name [
        "One of mine, or #float or #double for Floats."
        | model |
        model := name == #float ifTrue: [FloatArray] ifFalse: [name == #double ifTrue: [Float64Array]].
        self superclass: superclass shape: (model ifNil: [name] ifNotNil: [model shape]) variables: instVarNames.
        model ifNotNil: [
            #(#at: #at:put: #at:putAsFloat:after:)
                do: [:each | self addMethod: ((model lookupSelector: each) copyNamed: each)]]
    ]
]

CompiledMethod extend [
    methodCategory [ ^self category ]
    methodSourceString [ ^self sourceCode ]
]

Collection extend [
    conform: aBlock [ ^self allSatisfy: aBlock ]
]

String extend [
    asUnicodeString [ ^self asString ]
    subStrings [ ^self substrings ]
    subStrings: separators [ ^self substrings: separators ]
    trimSeparators [ ^self trimBoth ]
]

Stream extend [
    bufferSize: bytes [ "Buffers size themselves." ]
    nextByte [ ^self next ifNotNil: [:each | each asInteger] ]
    nextPutByte: anInteger [ self nextPut: (self isBinary ifTrue: [anInteger] ifFalse: [anInteger asCharacter]) ]
    splitAt: delimiter [
        "An OrderedCollection of the runs between delimiters, in what is left of me."
        | runs |
        runs := OrderedCollection new.
        [self atEnd] whileFalse: [runs addLast: (self upTo: delimiter)].
        ^runs
    ]
]

FileStream extend [
    nextByte [ ^self input nextByte ]
    nextPutByte: anInteger [ self nextPutAll: (ByteArray with: anInteger) ]
]

Time class extend [
    utcSecondClock [ ^DateAndTime now asSeconds ]
]

FileReference extend [
    createDirectories [ self ensureCreateDirectory ]
    directory [ ^self parent ]
    stripPath [ ^self basename ]
    namesDo: aBlock [ self childNames do: aBlock ]
    allFilesMatching: pattern do: aBlock [ (self allChildrenMatching: pattern) do: aBlock ]
]

ReadStream extend [
    on: aSequence [ self initCollection: aSequence limit: aSequence size ]
    initCollection: aSequence limit: size [
        "What subclasses override."
        collection := aSequence.
        position := 0.
        readLimit := size
    ]
]

Object extend [
    basicPrint [ stdout nextPutAll: self class nameWithArticle ]
    isSmallInteger [ ^self class == SmallInteger ]
    isReadOnly [ ^self isReadOnlyObject ]
]

SequenceableCollection extend [
    copyGrowTo: size [ ^self forceTo: size paddingWith: nil ]
]

Integer extend [
    printRadix: radix [ ^self storeStringBase: radix ]
    alignTo: size [ ^self roundUpTo: size ]
]

BlockClosure extend [
    valueWithoutPreemption [ ^self valueUnpreemptively ]
]
