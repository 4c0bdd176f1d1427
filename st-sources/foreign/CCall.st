CConversation subclass: CCall [
    | function arguments signature plain callbacks text |
    <comment: 'I am one call of a CFunction that its primitive could not make alone. I convert the arguments, or say
what is wrong with them, and run the callbacks.'>

    CCall class >> of: aCFunction with: arguments [ ^self new setFunction: aCFunction arguments: arguments ]

    "Private"
    setFunction: aCFunction arguments: anArray [
        function := aCFunction.
        arguments := anArray.
        callbacks := #()
    ]
    run [
        | answer |
        CMishap check.
        answer := [self prepare; call] ensure: [self end].
        answer isSymbol ifTrue: [^self failWith: answer].
        ^(answer notNil and: [function type answersFunction]) ifTrue: [CFunction at: answer] ifFalse: [answer]
    ]
    call [
        "Answers the result, or a Symbol for what went wrong."
        | answer |
        answer := signature call: function pointer with: plain.
        answer == #unavailable ifFalse: [^answer].
        self start ifNotNil: [:why | ^why].
        next ifNotNil: [
            self addToBeFinalized.
            [self serve] ensure: [self removeToBeFinalized]].
        ^self finish
    ]
    start [
        "Lets C run until it first calls back. Answers nil, or why it could not."
        <atomic>
        | answer |
        answer := signature begin: function pointer with: plain.
        answer isSymbol ifTrue: [^answer].
        self begin: answer.
        ^nil
    ]
    end [ [super end] ensure: [callbacks do: [:each | each release]] ]
    finalize [ "My process, or my generator, was dropped in a callback." self end ]

    failWith: why [
        | name |
        CMishap check.
        name := function name.
        why == #tooLarge ifTrue: [^CError signal: name , ': 10,000 calls of C are in progress, which is the limit'].
        why == #noMemory ifTrue: [^OutOfMemory new signal: name , ': the system has no memory for a stack'].
        (why == #badArgument or: [why == #badReceiver])
            ifTrue: [^CError signal: name , ' or an argument has been freed, or is from before the image was saved'].
        ^CError signal: name , ': ' , (PrimitiveFailed explain: why)
    ]

    "Arguments"
    prepare [
        | types index |
        types := function type parameters.
        signature := function type signature.
        arguments size = types size ifFalse: [types := types , self prepareExtra].
        plain := Array new: types size.
        index := 0.
        [types do: [:type | index := index + 1. plain at: index put: (type plain: (arguments at: index) for: self)]]
            on: InvalidArgument do: [:error |
                error messageText: function name , ', argument ' , index printString , ': ' , error messageText; pass].
        text ifNotNil: [self keepTextInCursors: types]
    ]
    prepareExtra [
        "Answers the types of the variadic arguments."
        | extra |
        (function type isVariadic and: [arguments size > function numArgs])
            ifFalse: [^WrongArgumentCount signalFor: function name expected: function numArgs given: arguments size].
        extra := (arguments allButFirst: function numArgs) collect: [:each | self promotedTypeOf: each].
        signature := function type signatureWith: extra.
        ^extra
    ]
    promotedTypeOf: anObject [
        "For a variadic argument. Each takes a word, so a long serves for any narrower integer."
        anObject isInteger ifTrue: [^CScope integerOfSize: 8 signed: anObject < 16r8000000000000000].
        anObject isNumber ifTrue: [^CScope double].
        (anObject isCharacter or: [anObject isBoolean]) ifTrue: [^CScope int].
        ^anObject isString ifTrue: [CType void constPointer] ifFalse: [CType void pointer]
    ]
    lend: aBlock as: aFunctionType [
        <atomic>
        | callback |
        callback := CCallback type: aFunctionType block: aBlock call: self.
        callbacks := callbacks copyWith: callback.
        ^callback pointer
    ]
    textFor: aString [
        "The first must outlast the call if C can leave a pointer into it."
        (text isNil and: [function type hasCursor]) ifTrue: [^text := aString asCString].
        ^aString cBytes cPointerOrNil
    ]
    keepTextInCursors: types [
        types with: plain do: [:type :each |
            (type isPointerType and: [type isCursor and: [each notNil]]) ifTrue: [each keepText: text]]
    ]
    takesVisits [ ^false ]
]
