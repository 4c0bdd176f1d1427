Object subclass: TestTimer [
    | process observer start limit watchdog |
    <comment: 'I end a test that goes past its time limit, and with it the processes that it forked. I watch from a
process of high priority, which exists only if there is a limit.'>

    Current := nil.

    TestTimer class [
        current [ "That of the test which is running, or nil." ^Current ]
        watch: aTestCase during: aBlock [
            | outer timer |
            outer := Current.
            Current := timer := self new.
            ^[aTestCase declaredTimeLimit ifNotNil: [:duration | timer limit: duration]. aBlock value]
                ensure: [timer stop. Current := outer]
        ]
    ]

    initialize [
        process := Processor activeProcess.
        observer := process failureObserver.
        start := Processor clock
    ]

    limit: aDuration [
        "Counted from the test's start. Whoever debugs a test may take their time."
        Debugger isOnCall ifTrue: [^self].
        self stop.
        limit := aDuration asDuration.
        watchdog := [self watch] forkAt: Processor timingPriority named: 'time limit'
    ]
    stop [
        watchdog ifNotNil: [watchdog terminate].
        watchdog := nil
    ]

    "Private"
    watch [
        "A clean-up block, such as the one for tearDown, holds off an interrupt. But it gets only one more second."
        | interrupt |
        (Delay forNanoseconds: (start + limit asNanoSeconds - Processor clock max: 0)) wait.
        interrupt := self newInterrupt.
        [interrupt postTo: process.
         self forkedProcesses do: [:each | Termination new postTo: each].
         [process resume. (Delay forSeconds: 1) wait.
          interrupt cancel.
          (interrupt := self newInterrupt) forceOn: process] repeat] ensure: [interrupt cancel]
    ]
    newInterrupt [
        "No handler in the test can hold it up."
        ^Interrupt doing: [(TestFailure new messageText: self complaint) abandonProcess]
    ]
    complaint [
        | seconds |
        seconds := limit asNanoSeconds / 1000000000.
        ^'Ran past its time limit of {1} s' format: {seconds isInteger ifTrue: [seconds] ifFalse: [seconds asFloat]}
    ]
    forkedProcesses [
        ^Process allInstances select: [:each |
            each failureObserver == observer
                and: [each ~~ process and: [each isTerminated not and: [each runsProgram]]]]
    ]
]
