WorkerPort subclass: WorkerInbox [
    <comment: 'I am a Worker''s own end of the line, and the argument of its block. I also take a fresh copy of the
program in hand: none of its processes, finalizers or hooks may run here, since they run in the original.'>

    "The block to run, while the copy is made."
    Job := nil.
    IsInWorker := false.

    WorkerInbox class [
        "Private"
        isInWorker [ ^IsInWorker ]
        with: aBlock startCopies: count [
            "Answers their ports."
            Smalltalk arguments.
            Job := aBlock.
            ^[self start: count] ensure: [Job := nil]
        ]
        start: count [
            <primitive: 'workersStart' error: why>
            why == #tooLarge
                ifTrue: [^WorkerError signal: 'At most ' , self limit printString , ' Workers run at once'].
            ^WorkerError signal: 'A Worker cannot start: ' , (Posix textOf: why)
        ]
        limit [ <primitive: 'workersLimit'> ]
        parentPort [ <primitive: 'workerParentPort'> ]
        shutDown: isExiting [
            isExiting ifFalse: [^WorkerError signal: 'A Worker cannot save an image'].
            OpenResources all do: [:each | [each endWithWorker] on: Error do: [:error | nil]]
        ]
    ]

    "Private"
    work [
        | job bytes |
        job := Job.
        Job := nil.
        IsInWorker := true.
        self disownParent; setNumber: self class parentPort; acceptSignalsOn: number.
        OpenResources add: self.
        Processor activeProcess priority: Processor userSchedulingPriority.
        bytes := self bytesFor: job.
        self leaveAnswer: (bytes class == WorkerFailure ifTrue: [GraphWriter bytesFor: bytes settle] ifFalse: [bytes])
    ]
    bytesFor: job [
        "Or a WorkerFailure."
        Processor activeProcess failureAction: [:exception |
            (exception isKindOf: UserInterrupt) ifFalse: [^WorkerFailure of: exception]].
        ^[GraphWriter bytesFor: (job cull: self)] ensure: [Processor activeProcess failureAction: nil]
    ]
    disownParent [
        {Finalizer. ObjectMemory. SignalHandlers. Future. Random} do: [:each | each forgetParent].
        self inheritedProcesses do: [:each | each isTerminated ifFalse: [each releaseLocks; abandon]].
        Smalltalk startUpAsWorker.
        stdin leaveToParent.
        stdout shareByLines
    ]
    shutDown [ stdout isBroken ifTrue: [self leaveAnswer: (GraphWriter bytesFor: WorkerFailure new)] ]
    finalize [ ]

    inheritedProcesses [ <primitive: 'workerInheritedProcesses'> ]
    acceptSignalsOn: port [ <primitive: 'portAcceptSignals' error: why> ^self primitiveFailed: why ]
    leaveAnswer: bytes [ <primitive: 'workerLeaveAnswer' error: why> ^self primitiveFailed: why ]
]

Launcher extend [
    "Private"
    work: nothing [ WorkerInbox new work ]
]
