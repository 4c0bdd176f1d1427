Mutex subclass: Monitor [
    | waiters |
    <comment: 'I am a Mutex whose owner can step outside to wait until another process signals me.'>

    initialize [
        super initialize.
        waiters := OrderedCollection new
    ]

    wait [
        | process turn |
        self checkOwner.
        process := owner.
        turn := waiters addLast: Semaphore new.
        [owner := nil. semaphore signal. turn wait] ensure: [
            semaphore wait.
            owner := process.
            waiters remove: turn ifAbsent: []]
    ]
    waitWhile: aBlock [ [aBlock value] whileTrue: [self wait] ]
    waitUntil: aBlock [ [aBlock value] whileFalse: [self wait] ]
    signal [
        self checkOwner.
        waiters ifNotEmpty: [waiters removeFirst signal]
    ]
    signalAll [ [self signal. waiters notEmpty] whileTrue ]

    checkOwner [
        owner == Processor activeProcess ifFalse: [self error: 'A Monitor waits and signals only inside critical:']
    ]
]
