BlockClosure extend [
    newProcess [ ^self newProcessAt: Processor activePriority ]
    newProcessAt: priority [
        self numArgs = 0 ifFalse: [^self refuseArguments: 0].
        ^(Process for: self priority: priority) failureObserver: Processor activeProcess failureObserver
    ]
    newProcessWith: arguments [ ^[self valueWithArguments: arguments] newProcess ]
    fork [ ^self newProcess resume ]
    forkAt: priority [ ^(self newProcessAt: priority) resume ]
    forkNamed: name [ ^self forkAt: Processor activePriority named: name ]
    forkAt: priority named: name [ ^(self newProcessAt: priority) name: name; resume ]
    forkAndWait [
        | done |
        done := Semaphore new.
        [self ensure: [done signal]] fork.
        done wait
    ]

    valueAt: priority [
        | process before |
        process := Processor activeProcess.
        before := process priority.
        ^[process priority: priority. self value] ensure: [process priority: before]
    ]
    valueUnpreemptively [ ^self valueAt: Processor highestPriority ]
    valueWithoutPreemption [ ^self valueUnpreemptively ]

    valueWithin: aDuration onTimeout: timeoutBlock [
        | process watchdog |
        process := Processor activeProcess.
        [:escape |
            watchdog := [aDuration wait. process preemptWith: escape] newProcess.
            ^[watchdog priority: Processor highestPriority - 1; resume. self value] insist: [watchdog terminate]
        ] valueWithExit.
        ^timeoutBlock value
    ]

    insist: aBlock [
        "As ensure:, but if my process is interrupted in the middle of aBlock, that runs again."
        ^[self ensure: aBlock] ifCurtailed: aBlock
    ]
]
