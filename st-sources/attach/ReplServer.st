Object subclass: ReplServer [
    | socket |
    <comment: 'I give a REPL to each tenure --attach that connects to my Unix socket, until I am closed or the run
ends.'>

    listenOn: path [
        socket := ServerSocket path: path.
        [socket acceptEach: [:client | [(RemoteConsole on: client) serve] fork]] newProcess
            name: 'listener'; failureObserver: nil; priority: Processor highIOPriority; resume
    ]
    close [ "Those who are attached stay so." socket close ]
    printOn: aStream [ super printOn: aStream. aStream nextPut: $(; nextPutAll: socket name; nextPut: $) ]
]
