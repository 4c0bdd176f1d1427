Object subclass: CFunction [
    | signature address type pointer library name symbol isBlocking |
    <comment: 'I am a C function, and am called as a block is. One that a CLibrary has found is found again in a resumed
image.'>

    CFunction class [
        "Private"
        at: aPointer [ ^self new setType: aPointer type pointer: aPointer; bindIfDirect ]
        named: aString symbol: symbolName type: aType in: aLibrary [
            ^self new setType: aType pointer: nil; setName: aString symbol: symbolName library: aLibrary; bindIfDirect
        ]
    ]

    "Calling. The primitive does it all if the arguments are plain and nothing can call back."
    value [ <primitive: 'cCall0'> ^self callWith: #() ]
    value: a [ <primitive: 'cCall1'> ^self callWith: {a} ]
    value: a value: b [ <primitive: 'cCall2'> ^self callWith: {a. b} ]
    value: a value: b value: c [ <primitive: 'cCall3'> ^self callWith: {a. b. c} ]
    value: a value: b value: c value: d [ <primitive: 'cCall4'> ^self callWith: {a. b. c. d} ]
    value: a value: b value: c value: d value: e [ <primitive: 'cCall5'> ^self callWith: {a. b. c. d. e} ]
    value: a value: b value: c value: d value: e value: f [ <primitive: 'cCall6'> ^self callWith: {a. b. c. d. e. f} ]
    valueWithArguments: arguments [ <primitive: 'cCallWithArguments'> ^self callWith: arguments asArray ]

    blocking [
        "The same function, but a call of it runs on another thread, and suspends only its process."
        ^self class new setType: type pointer: pointer; setName: name symbol: symbol library: library; beBlocking
    ]
    valueWithArguments: arguments onInterrupt: aBlock [
        "A blocking call. If the process is unwound meanwhile, the block must ask C to return, which is waited for."
        ^((CBlockingCall of: self with: arguments asArray) onInterrupt: aBlock) run
    ]

    "Accessing"
    type [ ^type ]
    name [ ^name ifNil: ['a C function'] ]
    numArgs [ "Not counting variadic ones." ^type parameters size ]
    isBlocking [ ^isBlocking ]
    pointer [
        (library isNil or: [pointer notNil and: [pointer isValid]])
            ifFalse: [pointer := library find: symbol type: type].
        ^pointer
    ]
    shallowCopy [ ]
    printOn: aStream [ aStream nextPutAll: (type declaring: (name ifNil: ['(*)'])) ]

    "Private"
    setType: aType pointer: aPointerOrNil [
        type := aType.
        pointer := aPointerOrNil.
        isBlocking := false
    ]
    setName: aString symbol: symbolName library: aLibrary [
        name := aString.
        symbol := symbolName.
        library := aLibrary
    ]
    beBlocking [ isBlocking := true ]
    cPointerOrNil [ ^self pointer ]
    actionFreeing: aPointer [ ^[:frees | frees ifTrue: [self value: aPointer]] ]
    bindIfDirect [
        | current target |
        current := type signature.
        target := self pointer.
        (isBlocking or: [type hasCursor or: [type answersFunction]]) ifFalse: [self bind: current to: target]
    ]
    bind: aSignature to: aPointer [ <primitive: 'cBind'> ]
    callWith: arguments [
        (signature notNil and: [signature isValid not and: [library notNil]]) ifTrue: [self bindIfDirect].
        ^((isBlocking ifTrue: [CBlockingCall] ifFalse: [CCall]) of: self with: arguments) run
    ]
]
