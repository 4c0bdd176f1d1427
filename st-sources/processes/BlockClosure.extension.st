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
    forkAndWait [ self fork join ]
    future [ "Runs me in a process of its own, and answers a Future for my value." ^Future on: self ]

    valueAt: priority [
        | process before |
        process := Processor activeProcess.
        before := process priority.
        ^[process priority: priority. self value] ensure: [process priority: before]
    ]
    valueUnpreemptively [ ^self valueAt: Processor highestPriority ]

    valueUninterruptibly [
        "Timeouts from outside me, terminate and Ctrl-C wait until I am done."
        <uninterruptible>
        ^self value
    ]
    valueAtomically [
        "No other process runs, and no interrupt lands, except where I wait or give way."
        <atomic>
        ^self value
    ]

    valueWithin: aDuration onTimeout: timeoutBlock [
        "If I take longer I am unwound, and the answer is the other block's."
        | timeout result |
        timeout := Timeout new.
        result := [[timeout setFor: aDuration. self value] on: nil do: nil] ensure: [timeout cancel].
        ^result == timeout ifTrue: [timeoutBlock value] ifFalse: [result]
    ]
]
