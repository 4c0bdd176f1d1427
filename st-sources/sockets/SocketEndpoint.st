Object subclass: SocketEndpoint [
    | descriptor name timeout timeoutNanoseconds wasSaved |
    <comment: 'I own the descriptor of a socket, and wait for it. I am closed if I am dropped, and come back closed in a
saved image. Unless I am given a timeout, my waits have none.'>

    name [ ^name ifNil: ['a socket'] ]
    printOn: aStream [ super printOn: aStream. aStream nextPut: $(; nextPutAll: self name; nextPut: $) ]
    address [ ^SocketAddress bytes: (self check: (self localAddressOf: self descriptor) doing: 'examine') ]
    port [ ^self address port ]

    timeout [ ^timeout ]
    timeout: aDurationOrNil [
        "Each wait that lasts longer signals TimedOut."
        timeoutNanoseconds := aDurationOrNil ifNotNil: [aDurationOrNil asDuration asNanoSeconds].
        timeout := aDurationOrNil
    ]

    closed [ ^descriptor isNil ]
    isOpen [ ^self closed not ]
    close [
        | old |
        <uninterruptible>
        old := descriptor ifNil: [^self].
        descriptor := nil.
        Posix close: old.
        OpenResources remove: self
    ]
    closeAfter: aBlock [ ^[aBlock value: self] ensure: [self close] ]
    finalize [ self close ]
    shallowCopy [ ^self ]

    "Private"
    setDescriptor: anInteger name: aString [
        descriptor := anInteger.
        name := aString
    ]
    descriptor [ ^descriptor ifNil: [OpenResources refuseClosed: self name wasSaved: wasSaved == true] ]
    shutDown [ ]
    forgetResource [
        descriptor := nil.
        wasSaved := true.
        OpenResources remove: self
    ]

    openFor: address datagrams: isDatagram [
        <uninterruptible>
        name := address printString.
        descriptor := self check: (self makingRoomFor: [self open: address bytes datagrams: isDatagram])
            doing: 'open a socket for'
    ]
    makingRoomFor: aBlock [
        | result |
        result := aBlock value.
        ^(result == #EMFILE and: [OpenResources closeDropped]) ifTrue: [aBlock value] ifFalse: [result]
    ]
    bindTo: address [
        self check: (self bind: descriptor to: address bytes) doing: 'listen on'.
        name := self address printString
    ]
    connectTo: address [
        "A Unix socket whose queue is full does not say when it has room."
        | result |
        [(result := self connect: self descriptor to: address bytes) isNil or: [result == #EAGAIN]] whileTrue: [
            result ifNil: [self awaitWriting: true] ifNotNil: [1 milliSecond wait]].
        self check: result doing: 'connect to'
    ]
    awaitWriting: aBoolean [
        (Processor waitFor: self descriptor writing: aBoolean
            until: (timeout ifNotNil: [Processor clock + timeoutNanoseconds]))
            ifFalse: [TimedOut signalFor: 'waiting for ' , self name after: timeout]
    ]
    check: result doing: verb [
        ^result isSymbol ifTrue: [SocketError cannot: verb on: self name because: result] ifFalse: [result]
    ]

    "Private: each answers why it failed, as a Symbol, or nil if it must wait"
    open: addressBytes datagrams: aBoolean [ <primitive: 'socketOpen' error: why> ^why ]
    bind: socket to: addressBytes [ <primitive: 'socketBind' error: why> ^why ]
    connect: socket to: addressBytes [ <primitive: 'socketConnect' error: why> ^why ]
    localAddressOf: socket [ <primitive: 'socketLocalAddress' error: why> ^why ]
]
