BlockClosure extend [
    newProcess [ ^Process for: self priority: Processor activePriority ]
    newProcessWith: arguments [ ^[self valueWithArguments: arguments] newProcess ]
    fork [ ^self newProcess resume ]
    forkAt: priority [ ^(Process for: self priority: priority) resume ]
    forkNamed: name [ ^self forkAt: Processor activePriority named: name ]
    forkAt: priority named: name [ ^(Process for: self priority: priority) name: name; resume ]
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
            watchdog := [aDuration asDelay wait. watchdog := nil. process preemptWith: escape] newProcess.
            ^[watchdog priority: Processor timingPriority - 1; resume. self value] ensure: [watchdog ifNotNil: [watchdog terminate]]
        ] valueWithExit.
        ^timeoutBlock value
    ]
]
