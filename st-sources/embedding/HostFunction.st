Object subclass: HostFunction [
    | index numArgs |
    <comment: 'I am a C function of the program that has embedded this VM, and am called as a block is.'>

    value [ ^self valueWithArguments: #() ]
    value: a [ ^self valueWithArguments: {a} ]
    value: a value: b [ ^self valueWithArguments: {a. b} ]
    value: a value: b value: c [ ^self valueWithArguments: {a. b. c} ]
    value: a value: b value: c value: d [ ^self valueWithArguments: {a. b. c. d} ]
    valueWithArguments: arguments [
        | outcome |
        arguments size = numArgs
            ifFalse: [^WrongArgumentCount signalFor: 'This host function' expected: numArgs given: arguments size].
        stdout flush.
        outcome := self call: index with: arguments asArray.
        ^outcome size = 1 ifTrue: [outcome first] ifFalse: [self failWith: outcome last]
    ]
    numArgs [ ^numArgs ]
    shallowCopy [ ]

    "Private"
    setIndex: anInteger numArgs: count [
        index := anInteger.
        numArgs := count
    ]
    failWith: cause [
        "What ended a request of the function's own goes on from here."
        cause isString ifTrue: [^Error signal: cause].
        ^(cause isKindOf: UserInterrupt) ifTrue: [Host interrupt: Processor activeProcess] ifFalse: [cause signal]
    ]
    call: anInteger with: anArray [
        <primitive: 'hostCall'>
        ^{nil. 'This host function is from before the image was saved, or from outside this Worker'}
    ]
]
