SharedQueue subclass: BoundedQueue [
    | capacity room |
    <comment: 'I am a SharedQueue whose writers wait while I am full, so that they cannot run ahead of my readers. A
writer that is interrupted has put nothing.'>

    BoundedQueue class >> new [ ^self new: 1 ]
    BoundedQueue class >> new: capacity [
        (capacity isInteger and: [capacity > 0])
            ifFalse: [^InvalidArgument signal: 'A queue must have room for at least one object'].
        ^self basicNew initialize; setCapacity: capacity
    ]

    setCapacity: anInteger [
        capacity := anInteger.
        room := Semaphore new
    ]
    capacity [ ^capacity ]
    isFull [ ^self size >= capacity ]

    nextPut: anObject [
        self put: anObject until: nil.
        ^anObject
    ]
    nextPut: anObject within: aDuration [
        "Signals TimedOut if I stay full so long."
        ^self nextPut: anObject within: aDuration
            onTimeout: [TimedOut signalFor: 'waiting for room in a queue' after: aDuration]
    ]
    nextPut: anObject within: aDuration onTimeout: aBlock [
        ^(self put: anObject until: (Processor deadlineAfter: aDuration)) ifTrue: [anObject] ifFalse: [aBlock value]
    ]
    next [
        | item |
        <atomic>
        item := super next.
        room isEmpty ifFalse: [room signal].
        ^item
    ]
    nextOrNil [ <atomic> ^self isEmpty ifFalse: [self next] ]

    "Private"
    put: anObject until: deadlineOrNil [
        <atomic>
        [self isFull] whileTrue: [
            (Processor hasReached: deadlineOrNil) ifTrue: [^false].
            room sleepUntil: deadlineOrNil; consumeSignal].
        super nextPut: anObject.
        ^true
    ]
]
