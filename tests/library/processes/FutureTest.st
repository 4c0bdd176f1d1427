TestCase subclass: FutureTest [
    <comment: 'Waiting for processes, their values and their queues.'>

    never [ ^[Semaphore new wait] future ]

    testJoinWaitsForTheUnwindBlocks [
        | log process |
        log := OrderedCollection new.
        process := [[Semaphore new wait] ensure: [1 milliSecond wait. log add: #unwound]] fork.
        self deny: (process joinWithin: 1 milliSecond).
        process terminate; join.
        self assert: log asArray equals: #(unwound); assert: (process joinWithin: 0).
        self should: [Processor activeProcess join] raise: Error
    ]
    testJoinOfAProcessThatNeverRan [
        | process |
        process := [] newProcess.
        [process terminate] fork.
        self assert: process join isTerminated
    ]
    testValues [
        self assert: ([6 * 7] future then: [:each | each + 1]) value equals: 43.
        self assert: (Future all: {[2 milliSeconds wait. 1] future. [nil] future}) value equals: #(1 nil)
    ]
    testAFailureReachesEachWhoAsks [
        | future |
        future := [1 / 0] future.
        2 timesRepeat: [self should: [future value] raise: ZeroDivide].
        self assert: future hasFailed; should: [(future then: #negated) value] raise: ZeroDivide
    ]
    testAnyTimeoutAndCancel [
        | slow |
        slow := self never.
        self assert: (Future any: {slow. [2] future}) value equals: 2.
        self should: [slow valueWithin: 1 milliSecond] raise: TimedOut; deny: slow isDone.
        slow cancel.
        self assert: slow isDone; should: [slow value] raise: Error
    ]
    testQueueTimeouts [
        | queue |
        queue := SharedQueue new.
        self should: [queue nextWithin: 1 milliSecond] raise: TimedOut.
        self assert: (queue nextPut: nil; nextWithin: 0 onTimeout: [#late]) isNil.
        [queue nextPut: 1] fork.
        self assert: (queue nextWithin: 1 hour) equals: 1
    ]
    testAWriterCannotRunAheadOfABoundedQueue [
        | queue sizes |
        queue := BoundedQueue new: 2.
        [queue nextPutAll: (1 to: 6)] fork.
        sizes := (1 to: 6) collect: [:each | Processor yield.
            queue size in: [:size | self assert: queue next = each. size]].
        self assert: sizes equals: #(2 2 2 2 2 1).
        queue nextPutAll: #(1 2).
        self should: [queue nextPut: 3 within: 1 milliSecond] raise: TimedOut; assert: queue size equals: 2
    ]
]
