Object subclass: CCallback [
    | type action arity pointer call priority isReleased |
    <comment: 'I am a block that C can keep as a function pointer, until I am released. A block that C needs only during
one call can simply be passed to it.'>

    CCallback class [
        type: aType block: aBlock [
            "The type is a function's, or a pointer to that."
            ^(self type: (aType isPointerType ifTrue: [aType referent] ifFalse: [aType]) block: aBlock call: nil)
                pointer; yourself
        ]

        "Private"
        mostParameters [ ^32 ]
        type: aType block: aBlock call: aCallOrNil [
            aType isFunctionType
                ifFalse: [^InvalidArgument signal: aType printString , ' is not the type of a function'].
            (aType isVariadic or: [aType parameters size > self mostParameters])
                ifTrue: [^InvalidArgument signal: 'A callback cannot be variadic, or have more than 32 parameters'].
            (aBlock isBlock and: [aBlock numArgs = aType parameters size]) ifFalse: [
                ^InvalidArgument signal: aBlock shortPrintString
                    , ' does not take the arguments of ' , aType printString].
            ^self new setType: aType block: aBlock call: aCallOrNil
        ]
    ]

    type [ ^type ]
    pointer [
        "In a resumed image it is a new one."
        <atomic>
        | takesVisits |
        (pointer notNil and: [isReleased or: [pointer isValid]]) ifTrue: [^pointer].
        takesVisits := call isNil or: [call takesVisits].
        takesVisits ifTrue: [CInbox open].
        Smalltalk addToShutDownList: CConversation.
        "A call that is dropped halfway must be able to die, whatever its blocks refer to."
        ^pointer := type signature
            newCallback: ((call ifNil: [Array] ifNotNil: [WeakArray]) with: self) type: type takingVisits: takesVisits
    ]
    release [
        "C must not call me again. I may be running."
        isReleased := true.
        pointer ifNotNil: [pointer releaseCallback]
    ]
    isReleased [ ^isReleased ]
    shallowCopy [ ]
    printOn: aStream [
        aStream nextPutAll: (isReleased ifTrue: ['a released '] ifFalse: ['a ']) , 'CCallback('.
        aStream print: type; nextPut: $)
    ]

    "Private"
    setType: aFunctionType block: aBlock call: aCallOrNil [
        type := aFunctionType.
        action := aBlock.
        arity := self needsConverting ifTrue: [-1] ifFalse: [aBlock numArgs].
        call := aCallOrNil.
        priority := Processor activePriority.
        isReleased := false
    ]
    needsConverting [
        "The primitives make no CFunctions, and check nothing of a pointer's type."
        ^type result isPointerType or: [type result isStructType
            or: [type parameters anySatisfy: [:each | each isPointerType and: [each referent isFunctionType]]]]
    ]
    call [ ^call ]
    priority [ ^priority ]
    cPointerOrNil [ ^self pointer ]

    answerFor: arguments [
        "There may be more of them than I take."
        arity = 2 ifTrue: [^action value: (arguments at: 1) value: (arguments at: 2)].
        arity = 1 ifTrue: [^action value: (arguments at: 1)].
        arity = 3 ifTrue: [^action value: (arguments at: 1) value: (arguments at: 2) value: (arguments at: 3)].
        ^self convertAndAnswerFor: arguments
    ]
    convertAndAnswerFor: arguments [
        ^self plain: (action valueWithArguments: (type parameters withIndexCollect: [:parameter :index |
            (arguments at: index) ifNotNil: [:each |
                parameter isPointerType ifTrue: [parameter referent handleFor: each] ifFalse: [each]]]))
    ]
    plain: answer [
        ^[type result plain: answer] on: InvalidArgument do: [:error |
            error messageText: 'The answer of a callback: ' , error messageText; pass]
    ]
]
