CTestCase subclass: CCallbackTest [
    shuffled: count [ ^IntegerArray withAll: ((1 to: count) asArray shuffleBy: (Random seed: count)) ]
    sort: numbers by: aBlock [ self sort value: numbers value: numbers size value: 4 value: aBlock ]
    sort: numbers doing: aBlock [ self sort: numbers by: [:a :b | aBlock value. a value - b value] ]
    assertSorted: numbers [ self assert: numbers asArray equals: (1 to: numbers size) asArray ]
    functionFor: aCallback [ ^aCallback pointer castTo: aCallback type pointer ]
    runInThread: aCallback with: argument [
        | thread answer |
        thread := libc new: 'pthread_t'.
        answer := libc new: 'intptr_t'.
        self call: 'int pthread_create(pthread_t *, const void *, intptr_t (*)(intptr_t), intptr_t)'
            with: {thread. nil. aCallback. argument}.
        (libc function: 'int pthread_join(pthread_t, intptr_t *)') blocking value: thread value value: answer.
        ^answer value
    ]

    testCollectingInside [
        #(20 30000) do: [:size | | numbers count |
            numbers := self shuffled: size.
            count := 0.
            self sort: numbers doing: [(count := count + 1) < 8 ifTrue: [ObjectMemory scavenge; compactMemory]].
            self assertSorted: numbers]
    ]
    testCallingCAgain [
        | outer |
        outer := self shuffled: 5.
        self sort: outer doing: [| inner | self sort: (inner := self shuffled: 6)
            doing: [self call: 'int abs(int)' with: #(1)]. self assertSorted: inner].
        self assertSorted: outer
    ]
    testCallbacksReturnInAnyOrder [
        | arrays done |
        arrays := (5 to: 40) collect: [:each | self shuffled: each].
        done := Semaphore new.
        arrays do: [:each | [self sort: each doing: [Processor yield]. done signal] fork].
        arrays do: [:each | done wait].
        arrays do: [:each | self assertSorted: each]
    ]
    testLeavingEarlyLetsCFinishFirst [
        {self sort. self sort blocking} do: [:sort | | count order |
            count := 0.
            order := OrderedCollection new.
            [:exit | [sort value: (self shuffled: 50) value: 50 value: 4 value: [:a :b |
                [count := count + 1. exit value] ensure: [order add: #callback]]]
                    ensure: [order add: #caller]] valueWithExit.
            self assert: count equals: 1; assert: order asArray equals: #(callback caller)].
        self assertNothingIsUnderWay
    ]
    assertNothingIsUnderWay [ self shouldnt: [CConversation shutDown: false] raise: CError ]
    testAResumedErrorGoesOn [
        | numbers |
        numbers := self shuffled: 9.
        [self sort: numbers by: [:a :b | (Warning signal) * (a value - b value)]] on: Warning
            do: [:warning | warning resume: 1].
        self assertSorted: numbers
    ]
    testTerminationAndTimeouts [
        | process |
        process := [self sort: (self shuffled: 9) doing: [Semaphore new wait]] forkAt: Processor activePriority + 1.
        self should: [CConversation shutDown: false] raise: CError saying: 'during a callback'.
        process terminate.
        self assert: ([self sort: (self shuffled: 9) doing: [[] repeat]] valueWithin: 5 milliSeconds onTimeout: [#late])
            equals: #late.
        self assertNothingIsUnderWay
    ]
    testADroppedGeneratorEndsItsCall [
        [(Generator on: [:yielder | self sort: (self shuffled: 9) by: [:a :b | yielder yield: a value. 0]]) next.
            nil] value.
        self assertNothingIsUnderWay
    ]
    testChangesFromBothSidesAreKept [
        | numbers |
        numbers := IntegerArray withAll: #(2 1 0).
        self sort value: numbers value: 2 value: 4 value: [:a :b | numbers at: 3 put: 3. a value - b value].
        self assertSorted: numbers
    ]
    testWhatCUsesCannotBeTakenAway [
        | memory array |
        memory := (CType named: 'int') newWithAll: #(2 1).
        self should: [self sort: memory doing: [memory free]] raise: CError saying: 'while a call uses it'.
        array := self shuffled: 30000.
        self should: [self sort: array doing: [array becomeForward: Object new]] raise: Error saying: 'become:'.
        memory free
    ]
    testArgumentsKnowTheirBounds [
        self should: [self sort: (self shuffled: 2) by: [:a :b | a at: 3]] raise: SubscriptOutOfBounds
    ]
    testWrongBlocksAndAnswers [
        self should: [self sort: (self shuffled: 2) by: [:a | 0]]
            raise: InvalidArgument saying: 'does not take the arguments'.
        self should: [self sort: (self shuffled: 2) by: [:a :b | nil]]
            raise: InvalidArgument saying: 'The answer of a callback: nil'.
        self should: [self sort: (self shuffled: 2) by: [:a :b | 1 << 40]]
            raise: InvalidArgument saying: 'does not fit int'
    ]
    testAKeptCallbackLivesUntilReleased [
        | callback function |
        callback := libc callback: 'double (*)(int, float)' do: [:a :b | a * b].
        function := (CPointer address: callback pointer address) castTo: callback type pointer.
        self collect.
        self assert: {function value: 3 value: 0.5. function blocking value: 4 value: 0.5} equals: #(1.5 2.0).
        callback release; release.
        self should: [function value: 3 value: 0.5] raise: CError saying: 'had been released'.
        self should: [self call: 'int abs(void *)' with: {callback}]
            raise: InvalidArgument saying: 'cannot be used any more'
    ]
    testOneThatReleasesItself [
        | callback |
        callback := libc callback: 'int (void)' do: [callback release. 5].
        self assert: (self functionFor: callback) value equals: 5
    ]
    testManyAtOnce [
        | callbacks |
        callbacks := (1 to: 300) collect: [:index | libc callback: 'int (int)' do: [:each | each + index]].
        [self assert: (callbacks collect: [:each | (self functionFor: each) value: 1]) equals: (2 to: 301) asArray]
            ensure: [callbacks do: #release]
    ]
    testEndlessRecursionIsAnError [
        | callback |
        callback := libc callback: 'void (void)' do: [(self functionFor: callback) value].
        [self should: [(self functionFor: callback) value] raise: Error] ensure: [callback release].
        self assertNothingIsUnderWay
    ]
    testFromAnotherThread [
        | callback |
        callback := libc callback: 'intptr_t (intptr_t)'
            do: [:each | (Delay forMilliseconds: 1) wait. ObjectMemory compactMemory. each * 2].
        [self assert: (self runInThread: callback with: 21) equals: 42] ensure: [callback release].
        self should: [self runInThread: [:each | 1] with: 0] raise: CError saying: 'C called a block'
    ]

    testABlockingCallSuspendsOnlyItsProcess [
        | ends buffer reader count |
        ends := IntegerArray new: 2.
        buffer := ByteArray new: 4.
        self call: 'int pipe(int[2])' with: {ends}.
        reader := [count := (libc function: 'ssize_t read(int, void *, size_t)') blocking value: ends first
            value: buffer value: 4]
            forkAt: Processor activePriority + 1.
        ObjectMemory scavenge; compactMemory.
        self call: 'ssize_t write(int, const void *, size_t)' with: {ends last. 'abc'. 3}.
        [reader isTerminated] whileFalse: [Processor yield].
        ends do: [:each | self call: 'int close(int)' with: {each}].
        self assert: {count. buffer} equals: #(3 #[97 98 99 0])
    ]
    testItsCallbacksRunInThatProcess [
        | numbers seen |
        numbers := self shuffled: 20.
        seen := Set new.
        self sort blocking value: numbers value: 20 value: 4
            value: [:a :b | seen add: Processor activeProcess. a value - b value].
        self assertSorted: numbers; assert: seen asArray equals: {Processor activeProcess}
    ]
    testAnInterruptedOneIsToldToStopAndWaitedFor [
        | semaphore left |
        semaphore := libc new: 'long[8]'.
        left := libc new: 'int'.
        self call: 'int sem_init(void *, int, unsigned)' with: {semaphore. 0. 0}.
        [(libc function: 'int sem_wait(void *)') valueWithArguments: {semaphore}
            onInterrupt: [self call: 'int sem_post(void *)' with: {semaphore}]]
            valueWithin: 5 milliSeconds
                onTimeout: [self call: 'int sem_getvalue(void *, int *)' with: {semaphore. left value: -1}].
        self assert: left value equals: 0.
        semaphore free
    ]
]
