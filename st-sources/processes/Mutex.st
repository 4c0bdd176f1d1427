Object subclass: Mutex [
    | semaphore owner |
    <comment: 'I let one process at a time into my critical sections. The one that is inside may enter again.'>

    initialize [ semaphore := Semaphore forMutualExclusion ]
    isOwned [ ^owner notNil ]
    isOwnedByActiveProcess [ ^owner == Processor activeProcess ]

    critical: aBlock [
        | process |
        <holdsLock>
        process := Processor activeProcess.
        owner == process ifTrue: [^aBlock value].
        semaphore wait.
        owner := process.
        ^[aBlock value] ensure: [self releaseFor: process]
    ]

    "Private"
    releaseFor: aProcess [
        "A Monitor's waiter that is forced to end may not have got back in."
        owner == aProcess ifTrue: [owner := nil. semaphore signal]
    ]
]
