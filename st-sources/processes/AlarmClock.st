Object subclass: AlarmClock [
    | sleepers count cancelled ring epoch stoppedAt |
    <comment: 'I wake the processes that wait on Delays. The VM has one alarm, which I keep set for the earliest. A
sleeper is {when. its turn among equals. its semaphore}, and loses the semaphore if it is terminated.'>
    Current := nil.

    AlarmClock class >> current [ ^Current ifNil: [[Current ifNil: [Current := self new]] valueUnpreemptively] ]

    AlarmClock class >> shutDown [ Current stop ]
    AlarmClock class >> startUp [ Current restart ]

    initialize [
        Smalltalk addToShutDownList: AlarmClock; addToStartUpList: AlarmClock.
        sleepers := self newHeap.
        count := cancelled := epoch := 0.
        ring := Semaphore new.
        [[ring wait. self wakeSleepers] repeat] forkAt: Processor highestPriority named: 'alarm clock'
    ]

    sleepFor: nanoseconds [
        | semaphore sleeper |
        semaphore := Semaphore new.
        sleeper := {self now + nanoseconds. nil. semaphore}.
        [[sleeper at: 2 put: (count := count + 1). sleepers add: sleeper. self setAlarm] valueUnpreemptively.
         semaphore wait] ifCurtailed: [[self cancel: sleeper] valueUnpreemptively]
    ]

    "Private"
    now [ ^self steadyNanoseconds - epoch ]
    steadyNanoseconds [ <primitive: 'steadyNanoseconds'> ]
    stop [ stoppedAt := self now ]
    restart [
        "No time passes while an image lies in its file."
        epoch := self steadyNanoseconds - stoppedAt.
        self setAlarm
    ]
    newHeap [ ^Heap sortBlock: [:a :b | a first < b first or: [a first = b first and: [a second <= b second]]] ]
    wakeSleepers [
        | now |
        now := self now.
        [sleepers notEmpty and: [sleepers first first <= now]]
            whileTrue: [sleepers removeFirst last ifNotNil: [:each | each signal]].
        self setAlarm
    ]
    cancel: sleeper [
        sleeper at: 3 put: nil.
        (cancelled := cancelled + 1) * 2 > sleepers size ifTrue: [
            sleepers := self newHeap addAll: (sleepers asArray reject: [:each | each last isNil]); yourself.
            cancelled := 0].
        self setAlarm
    ]
    setAlarm [
        [sleepers notEmpty and: [sleepers first last isNil]] whileTrue: [sleepers removeFirst].
        ring signalAfter: (sleepers isEmpty ifFalse: [sleepers first first - self now min: SmallInteger maxVal // 2])
    ]
]
