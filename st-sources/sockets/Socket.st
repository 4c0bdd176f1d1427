BufferedStream subclass: Socket [
    | endpoint isLeftAtExit |
    <comment: 'I am one end of a TCP or Unix connection, as a stream in both directions. What I am given goes out when I
am flushed, read or closed, or when the program is idle. A read that times out has consumed nothing.'>

    Socket class [
        host: name port: port [ ^self host: name port: port timeout: nil ]
        host: name port: port timeout: aDurationOrNil [
            "Tries each address of the host in turn. The timeout is for all of that, and then for each later wait."
            ^self connect: name asString , ':' , port printString within: aDurationOrNil
                toOneOf: [SocketAddress allForHost: name port: port]
        ]
        path: file [ ^self address: (SocketAddress path: file) ]
        address: aSocketAddress [ ^self new connectTo: aSocketAddress ]

        "Private"
        connect: name within: aDurationOrNil toOneOf: aBlock [
            aDurationOrNil ifNil: [^self firstOf: aBlock value].
            ^([self firstOf: aBlock value] valueWithin: aDurationOrNil asDuration
                onTimeout: [TimedOut signalFor: 'connecting to ' , name after: aDurationOrNil]) timeout: aDurationOrNil
        ]
        firstOf: addresses [
            "One that does not answer must not keep the rest from their turn for long."
            addresses allButLast do: [:each |
                [[^self address: each] valueWithin: 2 seconds onTimeout: []] on: SocketError do: []].
            ^self address: addresses last
        ]
    ]

    initialize [
        super initialize.
        endpoint := SocketEndpoint new
    ]

    name [
        ^name ifNil: [name := ([self remoteAddress printString] on: FileException do: ['']) ifEmpty: [endpoint name]]
    ]
    address [ ^endpoint address ]
    remoteAddress [
        ^SocketAddress bytes: (endpoint check: (self remoteAddressOf: endpoint descriptor) doing: 'examine')
    ]
    timeout [ ^endpoint timeout ]
    timeout: aDurationOrNil [
        "Each wait to read or write that lasts longer signals TimedOut."
        endpoint timeout: aDurationOrNil
    ]

    closed [ ^endpoint closed ]
    closeOutput [
        "The other end reads to its end, and can still answer."
        self finishOutput; check: (self shutDown: endpoint descriptor writing: true) doing: 'write to'
    ]
    closeInput [
        "I read what has come already, and am then at my end."
        self shutDown: endpoint descriptor writing: false
    ]
    abort [ "Closes me without sending what I still hold." self release ]

    "Private"
    setDescriptor: anInteger name: aString [
        endpoint setDescriptor: anInteger name: aString.
        OpenResources add: self
    ]
    connectTo: address [
        name := address printString.
        [endpoint openFor: address datagrams: false; connectTo: address. OpenResources add: self]
            ifCurtailed: [endpoint close]
    ]
    startReading [ endpoint descriptor. ^InputBuffer new file: self at: 0 ]
    startWriting [ endpoint descriptor. ^OutputBuffer new file: self ]
    awaitInputUntil: deadline [ ^Processor waitFor: endpoint descriptor writing: false until: deadline ]
    fill: aBuffer [
        "The other end may be waiting for what I hold. To wait until that is sent could leave both of us stuck."
        | count |
        [(count := self read: endpoint descriptor into: aBuffer) isNil] whileTrue: [
            self flushInBackground.
            endpoint awaitWriting: false].
        ^self shareTimeAfter: (self check: count doing: 'read from')
    ]
    drain: aBuffer [
        | count |
        (count := self write: endpoint descriptor from: aBuffer) ifNil: [^endpoint awaitWriting: true].
        count isSymbol ifTrue: [aBuffer discard].
        self shareTimeAfter: (self check: count doing: 'write to')
    ]
    shareTimeAfter: count [
        "With a fast enough peer I would never wait."
        count > 16384 ifTrue: [Processor yield].
        ^count
    ]
    check: result doing: verb [
        ^result isSymbol ifTrue: [SocketError cannot: verb on: self name because: result] ifFalse: [result]
    ]
    release [
        endpoint close.
        self dropBuffers.
        OpenResources remove: self
    ]
    beLeftAtExit [ isLeftAtExit := true ]
    shutDown [
        "A peer that has stopped reading must not keep the run from ending."
        isLeftAtExit == true ifTrue: [^self].
        [self finishOutput] valueWithin: (self timeout ifNil: [10 seconds]) asDuration
            onTimeout: [SocketError cannot: 'write to' on: self name because: #ETIMEDOUT]
    ]
    forgetResource [
        codecs := nil.
        endpoint forgetResource.
        self release
    ]

    read: socket into: aBuffer [ <primitive: 'socketRead' error: why> ^why ]
    write: socket from: aBuffer [ <primitive: 'socketWrite' error: why> ^why ]
    shutDown: socket writing: aBoolean [ <primitive: 'socketShutDown' error: why> ^why ]
    remoteAddressOf: socket [ <primitive: 'socketRemoteAddress' error: why> ^why ]
]
