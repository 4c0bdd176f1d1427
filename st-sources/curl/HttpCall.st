Object subclass: HttpCall [
    | method url origin headers body type |
    <comment: 'I am a request of an HttpClient, as it stands after the redirects so far.'>

    "Private"
    HttpCall class >> withoutSecrets: url [
        "For messages, which end up in logs."
        ^url copyWithRegex: '(?<=://)[^/?#]*@|[?#].*' matchesReplacedWith: ''
    ]

    setMethod: aString url: anUrl headers: anHttpHeaders body: dataOrNil type: typeOrNil [
        (aString matchesRegex: '[A-Za-z-]+')
            ifFalse: [^InvalidArgument signal: aString printString , ' is not a method of HTTP'].
        method := aString asString asUppercase.
        self setUrl: anUrl ifInvalid: [
            ^InvalidArgument signal: anUrl printString , ' does not start with http:// or https://'].
        headers := anHttpHeaders.
        body := dataOrNil isString ifTrue: [dataOrNil utf8Encoded] ifFalse: [dataOrNil].
        body ifNil: [^self].
        type := typeOrNil ifNil: [(body isKindOf: FileReference)
            ifTrue: [HttpFiles typeOf: body]
            ifFalse: [dataOrNil isString ifTrue: ['text/plain; charset=utf-8'] ifFalse: ['application/octet-stream']]]
    ]
    setUrl: aString ifInvalid: aBlock [
        | match |
        match := aString searchRegex: '(?is)\A(https?://[^/?#\s]+)([/?#].*)?\z'.
        match ifNotMatched: aBlock.
        origin := ((match at: 1) copyWithRegex: '(?<=://).*@' matchesReplacedWith: '') asLowercase.
        url := (match at: 1) , (HttpForm escapeUrl: ((match at: 2) ifNil: ['']))
    ]
    url [ ^url ]

    redirectTo: location by: status [
        | before |
        before := origin.
        self setUrl: location
            ifInvalid: [^HttpClientError signal: 'A redirect leads to ' , location , ', which is not HTTP'].
        origin = before ifFalse: [headers := HttpHeaders new].
        ((status = 303 and: [method ~= 'HEAD']) or: [status < 303 and: [method = 'POST']]) ifFalse: [^self].
        method := 'GET'.
        body := type := nil.
        headers removeKey: 'content-type'
    ]

    configure: aTransfer [
        "A proxy that the environment names is not for this machine."
        aTransfer set: #USERAGENT to: 'Tenure/' , Smalltalk version;
            set: #'ACCEPT_ENCODING' to: ''; set: #BUFFERSIZE to: 65536.
        (origin matchesRegex: 'https?://(localhost|127[.0-9]+|\[::1\])(:[0-9]+)?')
            ifTrue: [aTransfer set: #PROXY to: ''].
        body ifNotNil: [aTransfer setBody: body].
        method = 'HEAD' ifTrue: [aTransfer set: #NOBODY to: 1] ifFalse: [aTransfer set: #CUSTOMREQUEST to: method].
        aTransfer setHeaderLines: self headerLines
    ]
    headerLines [
        "To libcurl, a name with no value turns its own header off, and one with a semicolon is an empty header."
        | all |
        all := headers copy removeKey: 'content-length'.
        (type isNil or: [all includesKey: 'content-type']) ifFalse: [all at: 'content-type' put: type].
        ^Array streamContents: [:out |
            out nextPut: 'Expect:'.
            all keysAndValuesDo: [:name :value |
                out nextPut: (HttpHeaders spell: name) , (value isEmpty ifTrue: [';'] ifFalse: [': ' , value])]]
    ]
]
