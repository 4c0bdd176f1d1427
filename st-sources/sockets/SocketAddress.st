Object subclass: SocketAddress [
    | bytes |
    <comment: 'I am an IPv4 or IPv6 address with a port, or the path of a Unix socket.'>

    Lookups := nil.

    SocketAddress class [
        host: name port: port [ ^(self allForHost: name port: port) first ]
        allForHost: name port: port [
            "Best first. Looking a name up suspends only this process."
            (port isInteger and: [port between: 0 and: 65535])
                ifFalse: [^InvalidArgument signal: 'A port is from 0 to 65535, not ' , port printString].
            (self bytesOfHost: name port: port) ifNotNil: [:numeric | ^{self bytes: numeric}].
            ^(self lookUp: name) collect: [:each | self bytes: (self bytesOfHost: each port: port)]
        ]
        path: file [ ^self bytes: (self bytesOfPath: file asFileReference pathString) ]

        "Private"
        bytes: aByteArray [ ^self new setBytes: aByteArray ]
        lookUp: name [
            "Each takes a thread, so only some run at once."
            | lines |
            Lookups ifNil: [Lookups := Semaphore new. 16 timesRepeat: [Lookups signal]].
            lines := Lookups critical: [
                (FileStream on: (self startLookingUp: name) name: name mode: 'r') closeAfter: [:pipe | pipe lines]].
            lines first isEmpty ifTrue: [^SocketError cannot: 'find' on: name because: #unknownHost saying: lines last].
            ^lines
        ]
        startLookingUp: name [
            <primitive: 'socketLookUp' error: why>
            ^SocketError cannot: 'find' on: name because: why
        ]
        bytesOfHost: name port: port [
            <primitive: 'socketAddressOfHost'>
            ^InvalidArgument signal: name printString , ' is not the name of a host'
        ]
        bytesOfPath: path [
            <primitive: 'socketAddressOfPath' error: why>
            ^SocketError cannot: 'use' on: path because: why
        ]
        partsOf: aByteArray [ <primitive: 'socketAddressParts' error: why> ^self primitiveFailed: why ]
    ]

    setBytes: aByteArray [ bytes := aByteArray ]

    host [ "In numbers. Nil for a Unix socket, as the port is." ^self isPath ifFalse: [self parts first] ]
    port [ ^self parts last ]
    path [ ^self isPath ifTrue: [self parts first] ]
    isPath [ ^self port isNil ]
    isIPv6 [ ^self isPath not and: [self host includes: $:] ]

    = other [ ^self class == other class and: [self parts = other parts] ]
    hash [ ^self parts hash ]
    printOn: aStream [
        self isPath ifTrue: [^aStream nextPutAll: self path].
        aStream nextPutAll: (self isIPv6 ifTrue: ['[' , self host , ']'] ifFalse: [self host]);
            nextPut: $:; print: self port
    ]

    "Private"
    bytes [ ^bytes ]
    parts [ ^self class partsOf: bytes ]
]
