Mutex subclass: Monitor [
    | waiters |
    <comment: 'I am a Mutex whose owner can step outside to wait until another process signals me. However such a wait
ends, the waiter is my owner again first.'>

    initialize [
        super initialize.
        waiters := OrderedCollection new
    ]

    wait [
        | turn wasSignalled |
        self checkOwner.
        turn := Semaphore new.
        wasSignalled := false.
        [[self queue: turn. turn wait. wasSignalled := true] ensure: [self reenter]]
            ifCurtailed: [self giveUp: turn signalled: wasSignalled]
    ]
    waitWhile: aBlock [ [aBlock value] whileTrue: [self wait] ]
    waitUntil: aBlock [ [aBlock value] whileFalse: [self wait] ]
    signal [
        <uninterruptible>
        self checkOwner.
        waiters ifNotEmpty: [waiters removeFirst signal]
    ]
    signalAll [
        <uninterruptible>
        [self signal. waiters notEmpty] whileTrue
    ]

    "Private"
    queue: turn [
        <uninterruptible>
        waiters addLast: turn.
        self releaseFor: owner
    ]
    reenter [ self isOwnedByActiveProcess ifFalse: [semaphore wait. owner := Processor activeProcess] ]
    giveUp: turn signalled: wasSignalled [
        "A signal that was meant for this waiter goes to the next."
        self isOwnedByActiveProcess ifFalse: [^waiters remove: turn ifAbsent: []].
        (wasSignalled or: [turn isSignaled]) ifTrue: [self signal] ifFalse: [waiters remove: turn ifAbsent: []]
    ]
    checkOwner [ self isOwnedByActiveProcess ifFalse: [self error: 'A Monitor waits and signals only inside critical:'] ]
]
