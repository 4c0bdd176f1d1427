Object subclass: WorkerFailure [
    | backtrace headline report bytes |
    <comment: 'I carry the exception that ended a Worker to whoever waits for it. If it has parts that cannot be copied,
only its class and text arrive; if its class is unknown there, a WorkerError does. With no exception, I say
that whoever reads standard output has gone, which ends the whole program.'>

    WorkerFailure class [
        transientVariables [ ^#(backtrace) ]

        "Private"
        of: anException [ ^self new setBacktrace: (Backtrace of: anException) ]
    ]

    "Private"
    setBacktrace: aBacktrace [ backtrace := aBacktrace ]
    settle [
        "After unwinding, which may have freed memory."
        | exception |
        exception := backtrace exception.
        headline := backtrace headline asString.
        report := self try: [String streamContents: [:out | backtrace reportOn: out]].
        bytes := (self try: [GraphWriter bytesFor: exception])
            ifNil: [self try: [GraphWriter bytesFor: (exception class basicNew messageText: exception messageText)]]
    ]
    signal [
        | exception |
        headline ifNil: [^stdout writeFailed: #EPIPE].
        exception := bytes ifNotNil: [self try: [GraphReader read: bytes named: 'An exception']].
        ^((exception ifNil: [WorkerError new messageText: headline]) setWorkerReport: report) signal
    ]
    try: aBlock [ ^aBlock on: Error do: [:error | nil] ]
]
