"Saves kept.image with processes that wait in each kind of lock, queue, Delay, Generator and handler, or hold them."

Object subclass: Kept [
    Checks := OrderedDictionary new.

    Kept class >> expect: name from: aBlock toAnswer: expected [ Checks at: name put: aBlock -> expected ]
    Kept class >> check [
        Checks keysAndValuesDo: [:name :check |
            | found |
            found := check key value.
            found = check value
                ifFalse: [self error: name , ': ' , found printString , ' is not ' , check value printString]].
        ('All ' , Checks size printString , ' kinds of state came back') displayNl
    ]
]

settle := [10 timesRepeat: [Processor yield]].
"Sets a scene with a log and a gate. Its block answers what to do in the resumed image, before the log is read."
scene := [:name :setUp :expected | | log gate action |
    log := OrderedCollection new.
    gate := Semaphore new.
    action := setUp value: log value: gate.
    settle value.
    Kept expect: name from: [action value. settle value. log asArray] toAnswer: expected].

scene value: 'semaphores keep their order' value: [:log :gate |
    1 to: 3 do: [:each | [gate wait. log add: each] fork].
    [gate signal; signal. settle value. log add: gate excessSignals; add: gate size]] value: #(1 2 0 1).

{Semaphore forMutualExclusion. Mutex new. Monitor new} do: [:lock |
    scene value: lock class name , ' critical:' value: [:log :gate | | doomed |
        [lock critical: [gate wait. log add: #holder]] fork.
        doomed := [lock critical: [log add: #doomed]] fork.
        [lock critical: [log add: #second. Processor yield. log add: #secondOut]] fork.
        [lock critical: [log add: #third]] fork.
        [doomed terminate. settle value. log add: #shut. gate signal. settle value. lock critical: [log add: #free]]]
        value: #(shut holder second secondOut third free)].

scene value: 'a holder that is terminated' value: [:log :gate | | lock holder |
    lock := Mutex new.
    holder := [[lock critical: [gate wait]] ensure: [log add: #unwound]] fork.
    [lock critical: [log add: #next]] fork.
    [holder terminate]] value: #(unwound next).

scene value: 'Monitor wait' value: [:log :gate | | monitor |
    monitor := Monitor new.
    1 to: 3 do: [:each | [monitor critical: [monitor wait. log add: each]] fork].
    settle value.
    [monitor critical: [monitor signal. gate wait. log add: #signaller]] fork.
    [gate signal. settle value. log add: #all. monitor critical: [monitor signalAll]]] value: #(signaller 1 all 2 3).

scene value: 'SharedQueue' value: [:log :gate | | empty full |
    empty := SharedQueue new.
    full := SharedQueue new nextPut: #a; nextPut: #b; yourself.
    1 to: 2 do: [:each | [log add: each -> empty next] fork].
    [empty nextPut: #x; nextPut: #y. log add: full next; add: full next; add: full nextOrNil]]
    value: {#a. #b. nil. 1 -> #x. 2 -> #y}.

scene value: 'Delays and timeouts' value: [:log :gate | | done never |
    done := Semaphore new.
    never := Semaphore new.
    [(Delay forSeconds: 3600) wait. log add: #tooSoon] fork.
    [[(Delay forMilliseconds: 100) wait. log add: #delay] ensure: [done signal]] fork.
    [log add: (never waitTimeoutMilliseconds: 200). done signal] fork.
    [log add: ([[never wait] ensure: [log add: #cut]] valueWithin: 300 milliSeconds onTimeout: [#late]). done signal] fork.
    [log add: (gate waitTimeoutSeconds: 3600)] fork.
    [log add: ([gate wait. #inTime] valueWithin: 1 hour onTimeout: [#late])] fork.
    [3 timesRepeat: [done wait].
     log sort: [:a :b | a printString <= b printString]. "On a slow machine, they may all be due at once."
     gate signal; signal]] value: #(cut delay late true false inTime).

scene value: 'Generators' value: [:log :gate | | fresh begun peeked closed failing slow outer |
    fresh := Generator on: [:out | out yield: 1; yield: 2].
    begun := (Generator on: [:out | 1 to: 3 do: [:each | out yield: each]]) next; yourself.
    peeked := (Generator on: [:out | out yield: 7; yield: 8]) peek; yourself.
    closed := (Generator on: [:out | [out yield: 1; yield: 2] ensure: [log add: #closed]]) next; yourself.
    failing := (Generator on: [:out | out yield: 1; yield: 1 / 0]) next; yourself.
    outer := ((Generator inject: 1 into: [:each | each + 1]) collect: [:each | each * 10]) next; yourself.
    slow := Generator on: [:out | gate wait. out yield: #slow].
    [log add: slow next; add: slow atEnd] fork.
    [{fresh. begun. peeked} do: [:each | log add: each upToEnd asArray].
     closed close.
     log add: ([failing next] on: ZeroDivide do: [#failed]); add: (outer next: 2) asArray.
     gate signal]] value: #((1 2) (2 3) (7 8) closed failed (20 30) slow true).

scene value: 'handlers and unwind blocks' value: [:log :gate | | tries depth |
    tries := 0.
    depth := DynamicVariable new.
    [log add: ([(1 / 0) + 1] on: ZeroDivide do: [:error | gate wait. error resume: 4])] fork.
    [log add: ([1 / 0] on: ZeroDivide do: [:error | gate wait. error return: #returned])] fork.
    [log add: ([[1 / 0] on: ZeroDivide do: [:error | gate wait. error pass]] on: Error do: [#passed])] fork.
    [log add: ([(tries := tries + 1) = 1 ifTrue: [1 / 0]. #retried] on: Error do: [:error | gate wait. error retry])] fork.
    [log add: ([[1 / 0] ensure: [gate wait]] on: Error do: [#unwound])] fork.
    [[gate wait] ensure: [log add: #ensured]] fork.
    [depth value: 5 during: [gate wait. log add: depth value]. log add: depth value] fork.
    [7 timesRepeat: [gate signal]]] value: #(5 returned passed retried unwound ensured 5 nil).

scene value: 'a process that was ending' value: [:log :gate | | ending again later |
    later := Semaphore new.
    ending := [[[Semaphore new wait] ensure: [gate wait. log add: #inner]] ensure: [log add: #outer]. log add: #lived] fork.
    [log add: ([again ifNil: [again := true. [1 / 0] ensure: [later wait]]] on: Error do: [:error | error retry])] fork.
    settle value.
    ending terminate.
    [{gate. later} do: [:each | each signal. settle value]. log add: ending isTerminated]] value: #(inner outer true true).

Smalltalk snapshot: 'kept.image'
