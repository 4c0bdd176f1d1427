Object subclass: Mutex [
    | semaphore owner |
    <comment: 'I let one process at a time into my critical sections. The one that is inside may enter again.'>

    initialize [ semaphore := Semaphore forMutualExclusion ]
    isOwned [ ^owner notNil ]

    critical: aBlock [
        | process |
        process := Processor activeProcess.
        owner == process ifTrue: [^aBlock value].
        ^semaphore critical: [[owner := process. aBlock value] insist: [owner := nil]]
    ]
]

RecursionLock := Mutex.
