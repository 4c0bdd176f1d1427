Object subclass: Future [
    | process hasValue result failure |
    <comment: 'I am the value of a block that runs in a process of its own. An exception that ends the block is signaled
to whoever asks for the value. If no one ever does, it is reported when I am dropped or the run ends, and the run
fails.'>

    Unheard := nil.

    Future class [
        on: aBlock [ ^self new setBlock: aBlock ]
        all: futures [ "A Future for all their values, in order." ^[futures collect: [:each | each value]] future ]
        any: futures [
            "A Future for the value, or the failure, of the first to end."
            futures emptyCheck.
            ^[(self firstToEnd: futures asArray) value] future
        ]

        "Private"
        firstToEnd: futures [
            | ended watchers |
            ended := SharedQueue new.
            watchers := futures collect: [:each | [ended nextPut: each wait] fork].
            ^[ended next] ensure: [watchers do: [:each | each terminate]]
        ]
        shutDown: isExiting [ isExiting & Unheard notNil ifTrue: [Unheard asArray do: [:each | each finalize]] ]
    ]

    setBlock: aBlock [
        hasValue := false.
        process := [self run: aBlock] newProcess.
        process resume
    ]

    value [
        "Waits for it."
        self wait.
        hasValue ifTrue: [^result].
        failure ifNil: [^self error: 'This Future was cancelled'].
        self stopBeingUnheard.
        ^failure exception copy signal
    ]
    valueWithin: aDuration [
        "Signals TimedOut if it takes longer. My block goes on."
        ^self valueWithin: aDuration onTimeout: [TimedOut signalFor: 'a Future' after: aDuration]
    ]
    valueWithin: aDuration onTimeout: aBlock [
        ^(process joinWithin: aDuration) ifTrue: [self value] ifFalse: [aBlock value]
    ]
    then: aBlock [ "A Future for what the block makes of my value." ^[aBlock value: self value] future ]
    wait [ "Until my block has ended, in any way." process join ]
    cancel [ "Terminates my block, unless it has ended." process terminate ]
    isDone [ ^process isTerminated ]
    hasFailed [ ^failure notNil ]

    finalize [
        self stopBeingUnheard ifFalse: [^self].
        Smalltalk exitStatus = 0 ifTrue: [Smalltalk noteFailure: failure exception].
        Smalltalk report: failure.
        Smalltalk diagnostics nextPutAll: (failure exception workerReport
            ifNil: ['  (in a Future that no one asked for its value)']
            ifNotNil: ['  (no one asked for its result)']); nl
    ]

    "Private"
    waitUntil: deadline [ "Answers whether my block has ended." ^process joinUntil: deadline ]
    run: aBlock [
        process failureAction: [:exception | ^self failWith: exception].
        result := aBlock value.
        hasValue := true
    ]
    failWith: anException [
        <atomic>
        failure := Backtrace of: anException.
        Smalltalk addToShutDownList: Future.
        (Unheard ifNil: [Unheard := WeakSet new]) add: self.
        self addToBeFinalized
    ]
    stopBeingUnheard [
        "Answers whether I was."
        <atomic>
        Unheard remove: self ifAbsent: [^false].
        self removeToBeFinalized.
        ^true
    ]
]
