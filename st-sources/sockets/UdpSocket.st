SocketEndpoint subclass: UdpSocket [
    <comment: 'I send and receive datagrams: on loopback, unless I am given another host. Port 0 stands for any that is
free.'>

    UdpSocket class [
        port: port [ ^self host: '127.0.0.1' port: port ]
        host: name port: port [
            "To reach other machines, use the host '0.0.0.0' or '::'."
            ^self address: (SocketAddress host: name port: port)
        ]
        address: aSocketAddress [ ^self new listenOn: aSocketAddress ]
    ]

    receive [
        "Waits for a Datagram."
        | parts |
        [(parts := self receiveOn: self descriptor) isNil] whileTrue: [self awaitWriting: false].
        self check: parts doing: 'receive on'.
        ^Datagram new setBytes: parts first sender: (SocketAddress bytes: parts last)
    ]
    send: aStringOrByteArray to: aSocketAddress [
        | bytes result |
        bytes := aStringOrByteArray isString
            ifTrue: [aStringOrByteArray utf8Encoded]
            ifFalse: [ByteArray withAll: aStringOrByteArray].
        [(result := self sendOn: self descriptor bytes: bytes to: aSocketAddress bytes) isNil]
            whileTrue: [self awaitWriting: true].
        result isSymbol ifTrue: [self check: result doing: 'send to ' , aSocketAddress printString , ' from']
    ]
    send: aStringOrByteArray toHost: host port: port [
        | addresses |
        addresses := SocketAddress allForHost: host port: port.
        self send: aStringOrByteArray
            to: (addresses detect: [:each | each isIPv6 = self address isIPv6] ifNone: [addresses first])
    ]
    allowBroadcast [ self check: (self allowBroadcastOn: self descriptor) doing: 'broadcast from' ]

    "Private"
    listenOn: address [
        self openFor: address datagrams: true.
        OpenResources add: self.
        [self bindTo: address] ifCurtailed: [self close]
    ]
    receiveOn: socket [ <primitive: 'socketReceive' error: why> ^why ]
    sendOn: socket bytes: aByteArray to: addressBytes [ <primitive: 'socketSend' error: why> ^why ]
    allowBroadcastOn: socket [ <primitive: 'socketAllowBroadcast' error: why> ^why ]
]
