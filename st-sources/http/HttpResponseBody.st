BufferedStream subclass: HttpResponseBody [
    | response connection sink left hasBegun |
    <comment: 'I send what the block of a response writes: in chunks, unless its size is known or the client is too old.
The head goes with my first bytes, so a block that fails early still gives a 500.'>

    setResponse: aResponse connection: aConnection [
        name := 'the response'.
        response := aResponse.
        connection := aConnection.
        sink := aConnection socket output.
        left := aResponse bodySize.
        hasBegun := false
    ]

    write [
        [self output becomeDue. response body value: self. self close] ensure: [self release]
    ]
    flush [
        super flush.
        (hasBegun or: [self closed]) ifFalse: [self send: []]
    ]
    close [
        self closed ifTrue: [^self].
        self finishOutput.
        (left notNil and: [left ~= 0]) ifTrue: [^self error: 'The body is not of the size that its head gave'].
        self send: [self isChunked ifTrue: [sink append: #[48 13 10 13 10]]]; release
    ]
    closed [ ^connection isNil ]

    "Private"
    isChunked [ ^left isNil and: [connection isOld not] ]
    startReading [ ^self error: 'The body of a response cannot be read' ]
    startWriting [
        self closed ifTrue: [OpenResources refuseClosed: name wasSaved: false].
        ^OutputBuffer new file: self
    ]
    flushInBackground [
        "The client may be waiting for the head."
        (hasBegun or: [self closed]) ifFalse: [[[self flush] on: FileException, TimedOut do: []] fork].
        super flushInBackground
    ]
    drain: aBuffer [
        self closed ifTrue: [^aBuffer discard].
        self send: [
            left ifNotNil: [left := left - aBuffer size].
            self isChunked ifTrue: [sink append: (aBuffer size printString: 16) asByteArray , #[13 10]].
            aBuffer move: aBuffer size to: sink; discard.
            self isChunked ifTrue: [sink append: #[13 10]]]
    ]
    send: aBlock [
        "The block does not wait, so no other process can come between the parts of a chunk."
        connection sendBy: [
            [hasBegun ifFalse: [hasBegun := true. connection sendHeadOf: response]. aBlock value] valueAtomically.
            sink flush]
    ]
    release [
        connection := nil.
        self dropBuffers
    ]
]
