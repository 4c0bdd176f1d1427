String subclass: Symbol [
    <shape: #byte>
    <comment: 'I am a name. There is only one Symbol with my characters, and it never changes. As in Pharo and Squeak, I
equal a String with those characters. Like a block, I take value:, and send myself to the argument.'>

    Symbol class >> new: size [ ^self error: 'a Symbol is made by sending asSymbol to a String' ]
    Symbol class >> new [ ^#'' ]
    Symbol class >> intern: aString [ ^aString asSymbol ]
    Symbol class >> filledFrom: characters [ ^(String withAll: characters) asSymbol ]
    Symbol class >> with: aCharacter [ ^aCharacter asSymbol ]

    = other [ ^self == other or: [other isSymbol not and: [other isString and: [other = self]]] ]
    hash [ <primitive: 'identityHash'> ]
    species [ ^String ]
    copy [ ^self ]
    shallowCopy [ ^self ]
    deepCopy [ ^self ]
    asSymbol [ ^self ]
    asString [ ^self copyFrom: 1 to: self size ]
    capitalized [ ^super capitalized asSymbol ]
    uncapitalized [ ^super uncapitalized asSymbol ]

    isSymbol [ ^true ]
    isUnary [ ^self numArgs = 0 ]
    isBinary [ ^self numArgs = 1 and: [self first isSpecial or: [self size = 1]] ]
    isInfix [ ^self isBinary ]
    isKeyword [ ^self size > 1 and: [self numArgs > 0 and: [self last == $:]] ]

    value: receiver [ ^receiver perform: self ]
    value: receiver value: argument [ ^receiver perform: self with: argument ]
    cull: receiver [ ^receiver perform: self ]
    cull: receiver cull: argument [
        ^self numArgs = 0 ifTrue: [receiver perform: self] ifFalse: [receiver perform: self with: argument]
    ]

    implementors [ ^Smalltalk implementorsOf: self ]
    senders [ ^Smalltalk sendersOf: self ]

    printOn: aStream [
        aStream nextPut: $#.
        self needsQuotes ifTrue: [super printOn: aStream] ifFalse: [aStream nextPutAll: self]
    ]

    "Private"
    needsQuotes [
        "In a script, an exclamation mark ends a chunk unless it comes right after the #."
        ^self numArgs < 0 or: [self isBinary and: [self size > 255 or: [(self lastIndexOf: $!) > 1]]]
    ]
]
