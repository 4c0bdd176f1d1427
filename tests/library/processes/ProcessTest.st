TestCase subclass: ProcessTest [
    | log |
    <comment: 'Scheduling, waiting and terminating.'>

    setUp [ log := WriteStream on: String new ]
    assertLog: text [ self assert: log contents equals: text ]
    forkAbove: aBlock [ ^aBlock forkAt: Processor activePriority + 1 ]
    pause [ (Delay forMilliseconds: 1) wait ]

    testEqualsTakeTurnsOnlyWhenTheyYield [
        #('a' 'b') do: [:each | [2 timesRepeat: [log << each. Processor yield]] fork].
        log << 'm'.
        3 timesRepeat: [Processor yield].
        self assertLog: 'mabab'
    ]
    testHigherPrioritiesPreempt [
        | gate |
        gate := Semaphore new.
        [log << 'e'] fork.
        self forkAbove: [log << 'a'. gate wait. log << 'b'].
        log << 'm'.
        gate signal.
        log << 'n'.
        Processor yield.
        self assertLog: 'ambne'
    ]
    testLoweringOnesOwnPriorityLetsOthersRun [
        [log << 'a'] fork.
        [log << 'm'] valueAt: Processor activePriority - 1.
        self assertLog: 'am'.
        self should: [[] forkAt: 0] raise: InvalidArgument.
        self should: [[:argument | ] fork] raise: WrongArgumentCount
    ]
    testDelaysEndInOrder [
        | done |
        done := Semaphore new.
        #(300 1 150) do: [:each | [(Delay forMilliseconds: each) wait. log print: each; space. done signal] fork].
        3 timesRepeat: [done wait].
        self assertLog: '1 150 300 '
    ]
    testSuspendAndResume [
        | process |
        process := self forkAbove: [log << 'a'. Processor activeProcess suspend. log << 'b'].
        self assert: process isSuspended; assertLog: 'a'.
        process resume.
        self assert: process isTerminated; assertLog: 'ab'
    ]
    testASuspendedWaiterGoesBackToWaiting [
        | gate process |
        gate := Semaphore new.
        process := self forkAbove: [gate wait. log << 'through'].
        process suspend; resume.
        self assertLog: ''.
        process signalException: Notification new.
        self assertLog: ''.
        gate signal.
        self assertLog: 'through'
    ]

    testTerminateRunsEachUnwindBlockOnce [
        | process |
        process := self forkAbove: [[[Semaphore new wait] ensure: [log << 'a']] ifCurtailed: [log << 'b']].
        process terminate; terminate.
        self assert: process isTerminated; assertLog: 'ab'
    ]
    testTerminateWhatHasNotStartedAndOneself [
        [log << 'x'] fork terminate.
        self forkAbove: [[Processor terminateActive. log << 'y'] ensure: [log << 'a']].
        Processor yield.
        self assertLog: 'a'
    ]
    testTerminateIsOverWhenItAnswers [
        | process |
        process := self forkAbove: [[[Semaphore new wait] valueAt: 10] ensure: [log << 'a']].
        [] valueAt: 9.
        process terminate.
        self assertLog: 'a'.
        process := [[[Semaphore new wait] valueAt: 11] ensure: [log << 'b']] forkAt: 10.
        [] valueAt: 9.
        [process terminate. self assertLog: 'ab'] valueUnpreemptively
    ]
    testAnUnwindBlockCannotCallOffTheEnd [
        | process |
        process := self forkAbove: [[[Semaphore new wait] ensure: [1 / 0]] on: ZeroDivide do: []. log << 'lived'].
        process terminate.
        self assert: process isTerminated; assertLog: ''
    ]
    testAnUnwindBlockMayWait [
        | gate process |
        gate := Semaphore new.
        process := self forkAbove: [[[gate wait] ensure: [gate wait. log << 'a']] ensure: [log << 'b']].
        process terminate.
        gate signal.
        self assertLog: 'ab'
    ]
    testATerminatedProcessNeverKeepsALock [
        {Semaphore forMutualExclusion. Mutex new} do: [:lock |
            40 timesRepeat: [| process |
                process := [[lock critical: []] repeat] forkAt: Processor activePriority - 1.
                self pause.
                process terminate.
                self assert: (lock critical: [true])]]
    ]
    testTerminatingOneWhoWaitsForALock [
        | lock |
        lock := Semaphore forMutualExclusion.
        lock critical: [(self forkAbove: [lock critical: [log << 'x']]) terminate].
        self assert: lock excessSignals equals: 1; assertLog: ''
    ]
    testMutexIsReentrant [
        | mutex |
        mutex := Mutex new.
        mutex critical: [self forkAbove: [mutex critical: [log << 'b']]. mutex critical: [log << 'a']].
        self assertLog: 'ab'
    ]
    testSharedQueue [
        | queue |
        queue := SharedQueue new.
        self forkAbove: [2 timesRepeat: [log print: queue next]].
        queue nextPut: 1; nextPut: nil; nextPut: 3.
        self assertLog: '1nil'; assert: {queue peek. queue nextOrNil. queue nextOrNil} equals: #(3 3 nil)
    ]
    testTimeouts [
        self assert: (Semaphore new waitTimeoutMilliseconds: 1).
        self deny: (Semaphore new signal; waitTimeoutSeconds: 60).
        self assert: ([[[] repeat] ensure: [log << 'a']] valueWithin: 1 milliSeconds onTimeout: [#late]) equals: #late.
        self assert: ([#soon] valueWithin: 60 seconds onTimeout: [#late]) equals: #soon.
        self assert: Processor activePriority equals: Processor userSchedulingPriority; assertLog: 'a'
    ]
    testASecondTerminateCutsCleanUpShort [
        | process |
        process := self forkAbove: [[[nil] ensure: [Semaphore new wait. log << 'x']] ensure: [log << 'a']].
        process terminate.
        self deny: process isTerminated.
        process terminate.
        self assert: process isTerminated; assertLog: 'a'
    ]
    testTerminationLandsAsSoonAsCleanUpEnds [
        | gate wentOn process |
        gate := Semaphore new.
        process := self forkAbove: [[nil] ensure: [gate wait]. wentOn := true].
        process terminate.
        gate signal.
        self assert: process isTerminated; assert: wentOn isNil
    ]
    testOnlyATimeoutWithinCleanUpCutsItShort [
        [[nil] ensure: [[Semaphore new wait] valueWithin: 20 milliSeconds onTimeout: [log << 'inner']. log << ', done'].
         Semaphore new wait] valueWithin: 1 milliSeconds onTimeout: [log << ', outer'].
        self assertLog: 'inner, done, outer'
    ]
    testTimeoutsForkNothing [
        | before |
        before := Process allInstances size.
        [self assert: Process allInstances size <= before] valueWithin: 1 hour onTimeout: []
    ]
    testAnAtomicMethodIsNotPreempted [
        | start |
        self forkAbove: [self pause. log << 'b'].
        start := Processor clock.
        [[Processor clock - start < 10000000] whileTrue. log << 'a'] valueAtomically.
        self pause; assertLog: 'ab'
    ]
    testProcessVariables [
        | variable |
        variable := DynamicVariable new.
        variable value: 1 during: [
            self forkAbove: [log print: variable value].
            [variable value: 2 during: [log print: variable value. 1 / 0]] on: ZeroDivide do: [].
            log print: variable value].
        ProcessLocalVariable value: 3.
        self forkAbove: [log print: ProcessLocalVariable value].
        self assertLog: 'nil21nil'; assert: {variable value. ProcessLocalVariable value} equals: #(nil 3)
    ]
    testDeadlockIsAnError [
        [(Delay forSeconds: 600) wait] fork in: [:sleeper | Processor yield. sleeper terminate].
        self should: [Semaphore new wait] raise: Deadlock
    ]
    testABlockCannotReturnAcrossProcesses [
        self forkAbove: [[^log << 'left'] on: BlockCannotReturn do: [log << ', refused']].
        self assertLog: 'left, refused'
    ]
    testMonitorLetsOthersInWhileItWaits [
        | monitor isOpen passed |
        monitor := Monitor new.
        isOpen := false.
        passed := 0.
        2 timesRepeat: [[monitor critical: [monitor waitUntil: [isOpen]. passed := passed + 1]] fork].
        Processor yield.
        monitor critical: [self assert: passed equals: 0. isOpen := true. monitor signalAll].
        5 timesRepeat: [Processor yield].
        self assert: passed equals: 2; deny: monitor isOwned; should: [monitor wait] raise: Error
    ]
]
