TestCase subclass: SocketTest [
    | server client peer |

    setUp [
        server := ServerSocket port: 0.
        client := Socket host: 'localhost' port: server port timeout: 1 minute.
        peer := server accept
    ]
    tearDown [ client abort. peer abort. server close ]
    echoOn: listener [
        [listener connectionsDo: [:each | each nextPutAll: each]] fork.
        ^listener closeAfter: [:ignored |
            (Socket address: listener address) closeAfter: [:socket | socket << 'é'; closeOutput; upToEnd]]
    ]

    testAddresses [
        self assert: server address host equals: '127.0.0.1'; assert: peer remoteAddress equals: client address.
        self assert: (SocketAddress host: '::1' port: 80) printString equals: '[::1]:80'.
        self should: [ServerSocket port: 65536] raise: InvalidArgument
    ]
    testReadingSendsWhatIsHeld [
        [peer << peer nextLine reversed; nl] fork.
        self assert: (client << 'abc'; crlf; nextLine) equals: 'cba'
    ]
    testAReadThatTimesOutLosesNothing [
        client timeout: 5 milliSeconds.
        peer << 'hé'; nextPutAll: #[206]; flush.
        2 timesRepeat: [self should: [client nextLine] raise: TimedOut].
        peer nextPutAll: #[187 10 1 2]; flush.
        self assert: (client timeout: nil; nextLine) equals: 'héλ'.
        self assert: ([client binary; next: 3] valueWithin: 5 milliSeconds onTimeout: [#late]) equals: #late.
        peer nextPutAll: #[3]; close.
        self assert: client upToEnd equals: #[1 2 3]
    ]
    testAWriteTimesOut [
        | piece |
        piece := ByteArray new: 1000000.
        client timeout: 20 milliSeconds.
        self should: [200 timesRepeat: [client nextPutAll: piece]] raise: TimedOut
    ]
    testBothDirectionsAtOnce [
        | bytes |
        bytes := SecureRandom bytes: 1000000.
        [peer binary; nextPutAll: peer; close] fork.
        [client nextPutAll: bytes; closeOutput] fork.
        self assert: client binary upToEnd = bytes
    ]
    testCodecs [
        {client. peer} do: [:each | each gzip; encoding: 'UTF-16'].
        #('one' 'λ') do: [:each | client << each; nl; flush. self assert: peer nextLine equals: each]
    ]
    testFailuresNameTheirCause [
        | port |
        port := server port.
        self should: [ServerSocket port: port]
            raise: SocketError withExceptionDo: [:error | self assert: error cause = #EADDRINUSE].
        server close.
        self should: [Socket host: '127.0.0.1' port: port] raise: SocketError
            withExceptionDo: [:error | self assert: error cause = #ECONNREFUSED].
        self should: [SocketAddress host: '' port: 1] raise: SocketError.
        peer close.
        self should: [100 timesRepeat: [client << 'x'. 1 milliSecond wait]] raise: SocketError
    ]
    testClosingEndsAWait [
        | reading |
        reading := [client next] future.
        Processor yield.
        client close.
        self should: [reading value] raise: FileException
    ]
    testIPv6 [
        self assert: (self echoOn: ([ServerSocket host: '::1' port: 0] on: SocketError do: [self skip])) equals: 'é'
    ]
    testUnixSockets [
        FileReference temporaryDirectoryDo: [:folder | | listener |
            listener := ServerSocket path: folder / 's'.
            self assert: (folder / 's') permissions equals: 8r600; assert: (self echoOn: listener) equals: 'é'.
            self assertEmpty: folder children.
            (folder / 's') contents: 'precious'.
            self should: [ServerSocket path: folder / 's'] raise: SocketError; assert: (folder / 's') size equals: 8]
    ]
    testDatagrams [
        (UdpSocket port: 0) closeAfter: [:ours |
            (UdpSocket port: 0) closeAfter: [:theirs |
                ours send: 'é' toHost: 'localhost' port: theirs port; send: #[] to: theirs address.
                theirs receive in: [:first | self assert: {first text. first sender} equals: {'é'. ours address}].
                self assertEmpty: theirs receive bytes; should: [theirs timeout: 0.001; receive] raise: TimedOut]]
    ]
    testDroppedSocketsAreClosed [
        [(Socket address: server address) << 'last words'] forkAndWait.
        OpenResources closeDropped.
        self assert: (server accept closeAfter: #upToEnd) equals: 'last words'
    ]
]
