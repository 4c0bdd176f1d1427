BufferedStream subclass: CurlTransfer [
    | driver easy headerList upload errorText headSink bodySink head response redirect pieces backlog news timeout
      isAdded isPaused isOver isAbandoned failure sendsBody bytesSent |
    <comment: 'I am one request that libcurl makes, and the stream of the body that answers it. The driver''s process
gathers the pieces, and has libcurl pause while my reader is far behind.'>

    "Private: for my reader"
    initialize [
        super initialize.
        driver := CurlDriver current.
        head := ''.
        pieces := OrderedCollection new.
        backlog := 0.
        news := Semaphore new.
        isAdded := isPaused := isOver := isAbandoned := sendsBody := false
    ]
    open: url timeout: aDurationOrNil configure: aBlock [
        "From here on the driver frees what I hold."
        <uninterruptible>
        name := HttpCall withoutSecrets: url.
        timeout := aDurationOrNil.
        easy := Curl newEasy.
        errorText := CScope char new: 256.
        headSink := CurlSink new.
        bodySink := CurlSink new.
        [self set: #URL to: url; set: #NOSIGNAL to: 1; set: #'SUPPRESS_CONNECT_HEADERS' to: 1.
         self set: #ERRORBUFFER to: errorText; set: #HEADERDATA to: headSink file; set: #WRITEDATA to: bodySink file.
         aBlock value] ifCurtailed: [self free].
        driver add: self
    ]
    set: option to: value [ Curl set: option of: easy to: value ]
    setHeaderLines: lines [
        lines do: [:each | headerList := Curl list: headerList with: each].
        self set: #HTTPHEADER to: headerList
    ]
    setBody: bytesOrFile [
        sendsBody := true.
        (bytesOrFile isKindOf: FileReference)
            ifFalse: [^self set: #'POSTFIELDSIZE_LARGE' to: bytesOrFile size; set: #COPYPOSTFIELDS to: bytesOrFile].
        upload := (Curl openFile: bytesOrFile pathString mode: 're')
            ifNil: [^Posix cannot: 'open' on: bytesOrFile pathString because: CLibrary lastError].
        self set: #UPLOAD to: 1; set: #READDATA to: upload.
        bytesOrFile isPlainFile ifTrue: [self set: #'INFILESIZE_LARGE' to: bytesOrFile size]
    ]

    response [
        "Waits for the head."
        [response isNil] whileTrue: [isOver ifTrue: [self signalFailure] ifFalse: [self awaitNews]].
        ^response
    ]
    redirect [
        "Skips my body, and answers the whole URL that my Location stands for."
        [self input discard; fill] whileTrue.
        ^redirect
    ]
    closed [ ^isAbandoned ]
    startReading [
        isAbandoned ifTrue: [OpenResources refuseClosed: name wasSaved: false].
        ^InputBuffer new file: self at: 0
    ]
    startWriting [ ^self error: 'The body of a response cannot be written to' ]
    fill: aBuffer [
        [pieces isEmpty] whileTrue: [
            isOver ifTrue: [^failure ifNil: [0] ifNotNil: [self signalFailure]].
            self awaitNews].
        ^self movePieceTo: aBuffer
    ]
    movePieceTo: aBuffer [
        <atomic>
        | piece |
        aBuffer append: (piece := pieces removeFirst).
        backlog := backlog - piece size.
        (isPaused and: [backlog = 0]) ifTrue: [driver wake].
        ^piece size
    ]
    awaitNews [
        (news waitUntil: (Processor deadlineAfter: timeout))
            ifFalse: [TimedOut signalFor: 'waiting for ' , name after: timeout]
    ]
    signalFailure [ ^(failure ifNil: [HttpClientError new messageText: name , ': There was no response']) copy signal ]
    release [
        isAbandoned := true.
        self dropBuffers.
        isOver ifFalse: [driver wake]
    ]

    "Private: for the driver"
    easy [ ^easy ]
    mayShakeHands [
        "To load the system's certificates takes too long for the other processes to wait."
        ^response isNil and: [name beginsWith: 'https' caseSensitive: false]
    ]
    prepareIn: multi [
        isAbandoned ifTrue: [
            isAdded ifTrue: [Curl in: multi cancel: easy].
            ^self free; fail: 'It was closed' code: nil].
        isAdded ifFalse: [isAdded := true. Curl in: multi add: easy].
        isPaused = (backlog > (isPaused ifTrue: [0] ifFalse: [1 << 20])) ifTrue: [^self].
        Curl pause: easy directions: ((isPaused := isPaused not) ifTrue: [1] ifFalse: [0])
    ]
    collectOutput [
        easy ifNil: [^self].
        headSink take ifNotNil: [:bytes | self addToHead: bytes].
        bodySink take ifNotNil: [:bytes | pieces addLast: bytes. backlog := backlog + bytes size. self announce].
        (sendsBody and: [response isNil and: [bytesSent ~= (bytesSent := Curl bytesSentBy: easy)]])
            ifTrue: [self announce]
    ]
    finishIn: multi code: code [
        self collectOutput.
        code = 0
            ifTrue: [(response notNil and: [response isRedirect]) ifTrue: [redirect := Curl redirectOf: easy]]
            ifFalse: [self fail: (errorText string ifEmpty: [Curl textOf: code]) code: code].
        Curl in: multi remove: easy.
        self free.
        isOver := true.
        self announce
    ]
    fail: text code: codeOrNil [
        failure := (HttpClientError new setCode: codeOrNil) messageText: name , ': ' , text.
        isOver := true.
        self announce
    ]
    announce [ news isSignaled ifFalse: [news signal] ]
    addToHead: bytes [
        "Interim responses, such as 100, come first. Trailers come last, and are dropped."
        | end |
        response ifNotNil: [^self].
        head := head , (bytes asString copyWithout: Character cr).
        [response isNil and: [(end := head findString: String lf , String lf) > 0]] whileTrue: [
            response := HttpResponse fromHead: (head first: end).
            head := head allButFirst: end + 1].
        response ifNotNil: [self announce]
    ]
    free [
        Curl freeEasy: easy; freeList: headerList.
        upload ifNotNil: [Curl close: upload].
        headSink close.
        bodySink close.
        errorText free.
        easy := nil
    ]
]
