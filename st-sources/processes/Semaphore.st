ProcessQueue subclass: Semaphore [
    | excessSignals |
    <comment: 'I let processes wait for one another. Each signal lets one wait through, now or later.'>

    Semaphore class >> forMutualExclusion [ ^self new signal ]

    signal [ self signalWithoutSwitching ifFalse: [self signalAndSwitch] ]
    wait [ self consumeSignal ifFalse: [self waitAndSwitch] ]
    consumeSignal [
        "Answers whether there was one."
        <primitive: 'tryWait'>
    ]
    excessSignals [ ^excessSignals ifNil: [0] ]
    isSignaled [ ^self excessSignals > 0 ]
    signalAll [ self size timesRepeat: [self signal] ]

    critical: aBlock [
        "Gives back what it took however it is left, even if terminated just as the wait is granted."
        | before |
        before := Processor activeProcess grants.
        ^[self wait. aBlock value] insist: [self giveBackSince: before]
    ]

    waitTimeoutMilliseconds: milliseconds [
        "Answers whether the time ran out first."
        | process before |
        process := Processor activeProcess.
        before := process grants.
        [self wait] valueWithin: (Delay forMilliseconds: milliseconds) onTimeout: [^process grants = before].
        ^false
    ]
    waitTimeoutMSecs: milliseconds [ ^self waitTimeoutMilliseconds: milliseconds ]
    waitTimeoutSeconds: seconds [ ^self waitTimeoutMilliseconds: seconds * 1000 ]

    "Private. A primitive that may switch process needs a frame, and so costs more."
    signalWithoutSwitching [ <primitive: 'trySignal'> ]
    signalAndSwitch [ <primitive: 'signal'> ]
    waitAndSwitch [ <primitive: 'wait'> ]
    giveBackSince: grants [ <primitive: 'giveBack' error: why> ^self primitiveFailed: why ]
    waitFor: descriptor writing: aBoolean [
        [self watch: descriptor writing: aBoolean; wait] ifCurtailed: [self unwatch]
    ]
    watch: descriptor writing: aBoolean [ <primitive: 'watchDescriptor' error: why> ^self primitiveFailed: why ]
    unwatch [ <primitive: 'unwatchDescriptor'> ]
    signalAfter: nanosecondsOrNil [
        "The VM has one alarm, and Delay is its user."
        <primitive: 'setAlarm'>
    ]
]
