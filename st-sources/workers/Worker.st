WorkerPort subclass: Worker [
    | outcome fate isStopping |
    <comment: 'I run a block on another core, in a copy of the program as it was when I started. The block may take a
WorkerPort, its inbox, which has what I am sent. Its value is copied back, and so is an exception that ends it.

outcome is a Future, which waits for my thread and takes what that has left. fate says why I have no result, if that is
no fault of mine.'>

    GraceTime := 2.
    KillSignal := 9.
    TerminateSignal := 15.

    Worker class [
        run: aBlock [ ^(self start: 1 running: aBlock) first ]

        "Private"
        start: count running: aBlock [
            (aBlock isBlock and: [aBlock numArgs <= 1])
                ifFalse: [^InvalidArgument signal: 'A Worker runs a block that takes its inbox, or no argument'].
            stdout flush.
            ^[(WorkerInbox with: aBlock startCopies: count) collect: [:each | self new setNumber: each]] valueAtomically
        ]
        stopAll: workers [
            "Those that do not unwind in time are ended without."
            | deadline |
            stdout flushUnlessBroken.
            workers do: [:each | each askToStop].
            deadline := Processor deadlineAfter: GraceTime.
            (workers reject: [:each | each endsBy: deadline]) do: [:each | each raise: KillSignal].
            workers do: [:each | each endsBy: (Processor deadlineAfter: GraceTime / 20)]
        ]
        shutDown: isExiting [
            "A failure may come to light only now, when Future has had its turn."
            isExiting ifFalse: [^self].
            self stopAll: (OpenResources all select: [:each | each isKindOf: Worker]).
            Future shutDown: true
        ]
    ]

    setNumber: anInteger [
        super setNumber: anInteger.
        isStopping := false.
        OpenResources add: self.
        Smalltalk addToShutDownList: Worker.
        outcome := [self awaitOutcome] future
    ]

    result [
        "Waits for my block's value, or signals the exception that ended it."
        ^self resultWithin: nil
    ]
    resultWithin: aDuration [
        "Signals TimedOut if it takes longer. I go on."
        ^self resultWithin: aDuration onTimeout: [TimedOut signalFor: 'a Worker' after: aDuration]
    ]
    resultWithin: aDuration onTimeout: aBlock [
        | answer |
        answer := self stoppingAtCtrlC: [outcome valueWithin: aDuration onTimeout: [^aBlock value]].
        ^fate ifNil: [answer] ifNotNil: [WorkerError signal: 'This Worker ' , fate]
    ]
    asFuture [ "For my result." ^[self result] future ]
    wait [ "Until I have ended, in any way." self stoppingAtCtrlC: [outcome wait] ]
    isDone [ ^number isNil or: [(self exitStatusOn: number) notNil] ]
    terminate [
        "Unwinds my processes, and answers when I have ended. They have two seconds for that."
        Worker stopAll: {self}
    ]

    "Private"
    nextUntil: deadlineOrNil onTimeout: timeoutBlock ifOver: overBlock [
        ^self stoppingAtCtrlC: [super nextUntil: deadlineOrNil onTimeout: timeoutBlock ifOver: overBlock]
    ]
    noteEnd [ "Whoever reads to the end hears of a failure." self isDone ifTrue: [self result] ]
    stoppingAtCtrlC: aBlock [
        | before |
        before := UserInterrupt count.
        ^aBlock ifCurtailed: [UserInterrupt count = before ifFalse: [self askToStop]]
    ]
    askToStop [
        (isStopping or: [self isDone]) ifTrue: [^self].
        isStopping := true.
        self raise: TerminateSignal
    ]
    raise: signal [ number ifNotNil: [self port: number raise: signal] ]
    endsBy: deadline [ ^outcome waitUntil: deadline ]
    forgetFailure [ outcome hasFailed ifTrue: [outcome stopBeingUnheard] ]

    awaitOutcome [
        | status answer |
        self await: [self isDone] until: nil.
        number ifNil: [^fate := 'belongs to the run that started it, and this is a copy of that'].
        status := self exitStatusOn: number.
        answer := self takeAnswerOn: number.
        self isOver ifTrue: [self finalize].
        answer isString ifTrue: [^WorkerError signal: 'A Worker could not go on: ' , answer].
        answer ifNotNil: [^self valueOf: (GraphReader read: answer named: 'A Worker''s result') status: status].
        isStopping ifTrue: [^fate := 'was terminated'].
        ^WorkerError signal: 'A Worker exited with status ' , status printString , ', and has no result'
    ]
    valueOf: answer status: status [
        "An error in another of my processes has been reported there, and fails the run as one here would."
        answer class == WorkerFailure ifTrue: [^answer signal].
        (status = 1 and: [Smalltalk exitStatus = 0]) ifTrue: [Smalltalk noteFailure: Error new].
        ^answer
    ]
    shutDown [ ]
    finalize [
        <atomic>
        number ifNotNil: [self release: number].
        self forgetResource
    ]

    port: port raise: signal [ <primitive: 'portRaise' error: why> ^self primitiveFailed: why ]
    exitStatusOn: port [ <primitive: 'portExitStatus' error: why> ^self primitiveFailed: why ]
    takeAnswerOn: port [ <primitive: 'portTakeAnswer' error: why> ^self retry: [self takeAnswerOn: port] after: why ]
    release: port [ <primitive: 'portRelease' error: why> ^self primitiveFailed: why ]
]
