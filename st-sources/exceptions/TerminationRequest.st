UserInterrupt subclass: TerminationRequest [
    <comment: 'The system asked the program to end, with SIGTERM or SIGHUP.'>

    description [ ^'Terminated' ]
    deliverFrom: runningOrNil [
        "Only a Worker hears of SIGKILL, which its parent sends when it has waited long enough."
        self signalNumber = 9 ifTrue: [WorkerInbox shutDown: true. Smalltalk exitAtOnce: self exitStatus].
        super deliverFrom: runningOrNil
    ]
]
