"Scenes for interruption_test.cpp. Each runs once for each safepoint that it passes, each way to interrupt and each of
its processes. A seed decides the priorities, and where the processes yield."

Semaphore extend [
    signalAtSafepoint: count [ <primitive: 'signalAtSafepoint'> ]
]

Error subclass: Intrusion [ ]

Object subclass: Scene [
    | random actors victim exits |

    Scene class >> interruptEverywhere [
        1 to: 3 do: [:seed |
            #(terminate: timeOut: raise: disturb: suspend:) do: [:intrusion |
                1 to: self new cast size do: [:victim | | safepoint |
                    safepoint := 0.
                    [self new play: seed intruding: intrusion on: victim at: (safepoint := safepoint + 1)] whileTrue.
                    safepoint > 10 ifFalse: [self error: 'Too few safepoints']]]]
    ]

    play: seed intruding: intrusion on: index at: safepoint [
        "Answers whether the scene lasted that long."
        | trigger intruder |
        random := Random seed: seed.
        exits := IdentityDictionary new.
        actors := self cast collect: [:part | [self act: part] newProcess priority: 19 + (random nextInt: 2); yourself].
        trigger := Semaphore new.
        intruder := [trigger wait. self perform: intrusion with: (victim := actors at: index)] forkAt: 90.
        actors do: #resume.
        trigger signalAtSafepoint: safepoint.
        self settle.
        trigger signalAtSafepoint: 0.
        intruder terminate.
        [self finish; check: (actors allSatisfy: #isTerminated) or: 'a process is stranded'; checkInvariants]
            on: Error do: [:error |
                Error signal: error messageText , ' after ' , {intrusion. index. seed. safepoint} printString].
        ^victim notNil
    ]
    act: part [
        [[exits atomicallyAt: Processor activeProcess put: (VirtualMachine handlerBelow: nil). part value] on: nil do: nil]
            on: Intrusion do: []
    ]
    settle [ [] valueAt: 10 ]
    pause [ random next < 0.5 ifTrue: [Processor yield] ]
    check: holds or: problem [ holds ifFalse: [self error: problem] ]
    finish [ ]

    "Intrusions"
    terminate: aProcess [ aProcess terminate ]
    timeOut: aProcess [
        exits at: aProcess ifPresent: [:mark | Timeout new postTo: aProcess at: nil within: mark forced: false]
    ]
    raise: aProcess [ (exits includesKey: aProcess) ifTrue: [self signal: aProcess] ]
    signal: aProcess [
        aProcess interruptWith: [(Intrusion new isNested) ifTrue: [Intrusion signal]]
    ]
    disturb: aProcess [ aProcess interruptWith: [Processor yield] ]
    suspend: aProcess [
        (aProcess isWaiting or: [aProcess isReady]) ifFalse: [^self].
        aProcess isWaiting ifTrue: [aProcess suspend. self settleAbove. aProcess resume]
    ]
    settleAbove [ [] valueAt: 15 ]
]

IdentityDictionary extend [
    atomicallyAt: key put: value [ <atomic> ^self at: key put: value ]
]

Scene subclass: SemaphoreScene [
    | lock inside crowded |
    initialize [ lock := self newLock. inside := 0. crowded := false ]
    newLock [ ^Semaphore forMutualExclusion ]
    cast [ ^Array new: 3 withAll: [2 timesRepeat: [lock critical: [self visit]]] ]
    visit [
        inside := inside + 1.
        [crowded := crowded or: [inside > 1]. self pause] ensure: [inside := inside - 1]
    ]
    checkInvariants [ self check: crowded not or: 'two were inside'; check: self isFree or: 'the lock is broken' ]
    isFree [ ^lock excessSignals = 1 ]
]

SemaphoreScene subclass: MutexScene [
    newLock [ ^Mutex new ]
    visit [ lock critical: [super visit] ]
    isFree [ ^lock isOwned not and: [(lock instVarNamed: #semaphore) excessSignals = 1] ]
]

MutexScene subclass: MonitorScene [
    | tickets |
    initialize [ super initialize. tickets := 0 ]
    newLock [ ^Monitor new ]
    cast [
        | taker |
        taker := [lock critical: [self take]].
        ^{taker. taker. [self pause. self give]}
    ]
    take [
        "One that is stopped between its wait and its ticket leaves the signal to the other."
        | isWoken |
        isWoken := false.
        [[tickets > 0] whileFalse: [isWoken := false. lock wait. isWoken := true].
         [tickets := tickets - 1. isWoken := false. self visit] valueUninterruptibly]
            ifCurtailed: [isWoken ifTrue: [lock signal]]
    ]
    give [ lock critical: [[tickets := tickets + 1. lock signal] valueUninterruptibly. self visit] ]
    finish [
        self check: (tickets = 0 or: [actors allSatisfy: #isTerminated]) or: 'a signal was lost'.
        2 timesRepeat: [self give; settle]
    ]
]

Scene subclass: QueueScene [
    | queue put got |
    initialize [ queue := SharedQueue new. put := 0. got := Array new: 9 ]
    cast [
        | reader |
        reader := [2 timesRepeat: [| item | item := queue next. self note: item]].
        ^{reader. reader. [3 timesRepeat: [self pause. self putNext]]}
    ]
    putNext [ <atomic> queue nextPut: (put := put + 1) ]
    note: item [ <uninterruptible> self check: (got at: item) isNil or: 'an item came twice'. got at: item put: true ]
    finish [
        self check: (queue isEmpty or: [(actors first: 2) allSatisfy: #isTerminated]) or: 'an item is stranded'.
        4 timesRepeat: [self putNext; settle].
        [queue isEmpty] whileFalse: [self note: queue next]
    ]
    checkInvariants [ self check: ((got first: put) allSatisfy: #notNil) or: 'an item was lost' ]
]

QueueScene subclass: BoundedQueueScene [
    | serial |
    initialize [ super initialize. queue := BoundedQueue new: 1. serial := 0. got := Array new: 20 ]
    cast [
        | writer |
        writer := [2 timesRepeat: [self pause. self putNext]].
        ^{writer. writer. [3 timesRepeat: [self note: (queue nextWithin: 1 hour)]]}
    ]
    putNext [
        <atomic>
        queue nextPut: (serial := serial + 1).
        put := put + 1
    ]
    finish [
        self check: queue size <= 1 or: 'the queue overflowed'.
        self check: (queue isFull or: [(actors first: 2) allSatisfy: #isTerminated]) or: 'a writer is stranded'.
        self check: (queue isEmpty or: [actors last isTerminated]) or: 'an item is stranded'.
        4 timesRepeat: [queue nextOrNil ifNotNil: [:item | self note: item]. self settle].
        3 timesRepeat: [actors last isTerminated ifFalse: [self putNext; settle]]
    ]
    checkInvariants [ self check: (got count: #notNil) + queue size = put or: 'an item was lost or made up' ]
]

Scene subclass: FutureScene [
    | gate answer got |
    initialize [ gate := Semaphore new. got := OrderedCollection new. answer := [[gate wait. 42] future] valueAt: 20 ]
    cast [ ^{[self note: answer value]. [self note: (answer valueWithin: 1 hour)]. [self pause. gate signal]} ]
    note: value [ <uninterruptible> got add: value ]
    finish [ gate signal. self settle ]
    checkInvariants [ self check: (got notEmpty and: [got allSatisfy: [:each | each = 42]]) or: 'the value was lost' ]
]

Scene subclass: TransactionScene [
    | db |
    initialize [ db := Sqlite inMemory execute: 'create table t (a)' ]
    cast [ ^Array new: 2 withAll: [db transaction: [self insert; pause; insert]] ]
    insert [ db execute: 'insert into t values (1)' with: #() ]
    checkInvariants [
        self check: db isInTransaction not or: 'a transaction is left open'.
        self check: (#(2 4) includes: (db valueOf: 'select count(*) from t')) or: 'a transaction was split or lost'.
        db close
    ]
]

Scene subclass: GeneratorScene [
    | numbers got |
    initialize [
        numbers := Generator on: [:out | 1 to: 4 do: [:each | self pause. out yield: each]].
        got := OrderedCollection new
    ]
    cast [ ^{[3 timesRepeat: [self note: numbers next]]} ]
    note: element [ <uninterruptible> got add: element ]
    checkInvariants [ self check: got asArray , numbers upToEnd asArray = #(1 2 3 4) or: 'an element was dropped' ]
]

Scene subclass: CleanUpScene [
    | gate log |
    initialize [ gate := Semaphore new. log := OrderedCollection new ]
    cast [
        ^{[self protect: [self protect: [self pause]]. [self protect: [1 / 0]] on: ZeroDivide do: []].
          [self pause. 3 timesRepeat: [gate signal]]}
    ]
    protect: aBlock [
        | hasBegun |
        [hasBegun := true. aBlock value] ensure: [log add: #begun. gate wait. self pause. log add: #ended]
    ]
    finish [ 3 timesRepeat: [gate signal]. self settle ]
    checkInvariants [
        log size odd ifTrue: [self error: 'a clean-up block was cut short'].
        log pairsDo: [:first :second | self check: {first. second} = #(begun ended) or: 'clean-up blocks overlapped']
    ]
]

Scene subclass: TimeoutScene [
    | gate passed |
    initialize [ gate := Semaphore new. passed := 0 ]
    cast [
        ^{[[gate wait. passed := passed + 1] valueWithin: 1 hour onTimeout: [self error: 'too soon']].
          [(gate waitTimeoutSeconds: 3600) ifFalse: [passed := passed + 1]].
          [self pause. self open]}
    ]
    open [ <uninterruptible> passed := passed - 2. gate signal; signal ]
    finish [ self open; settle ]
    checkInvariants [
        self check: passed + gate excessSignals = 0 or: 'a signal was lost or made up'.
        self check: ([Semaphore new wait. false] on: Deadlock do: [true]) or: 'an alarm was left set'
    ]
]
