Object subclass: ReplClient [
    | channel terminal typist completed |
    <comment: 'I am tenure --attach. I lend my terminal to a RemoteConsole in another program, which does all the
rest.'>

    ReplClient class >> on: path [ ^self new setChannel: (ReplChannel on: (Socket path: path)) ]

    setChannel: aReplChannel [
        channel := aReplChannel.
        completed := Semaphore new
    ]

    run: requests [
        "Those are a selector of Launcher's and some code, in turn. With none, the input is read. Answers the status."
        Smalltalk onSignal: #INT do: [channel send: #interrupt].
        (requests isEmpty and: [stdin isTerminal])
            ifTrue: [self converse]
            ifFalse: [self ask: (requests ifEmpty: [{#evaluate:. stdin upToEnd}])].
        channel messagesDo: [:kind :bytes |
            kind == #exit ifTrue: [^bytes asString asInteger].
            self hear: kind saying: bytes].
        self abandonLine.
        stderr << 'tenure: the program has closed the connection'; nl.
        ^1
    ]

    "Private"
    converse [
        terminal := Terminal current.
        (terminal hasColourOn: stdout) ifTrue: [channel send: #colour].
        channel send: #converse
    ]
    ask: requests [
        requests pairsDo: [:selector :code | channel send: selector text: code].
        channel send: #run
    ]
    hear: kind saying: bytes [
        kind == #stdout ifTrue: [^stdout nextPutAll: bytes; flush].
        kind == #stderr ifTrue: [^stderr nextPutAll: bytes; flush].
        terminal ifNil: [^kind == #edit ifTrue: [channel send: #failed text: 'There is no terminal for an editor']].
        kind == #prompt ifTrue: [^self prompt: bytes utf8Decoded].
        kind == #abandon ifTrue: [^self abandonLine].
        kind == #insert ifTrue: [^terminal insert: bytes utf8Decoded].
        kind == #completed ifTrue: [^completed signal].
        kind == #remember ifTrue: [^terminal remember: bytes utf8Decoded].
        kind == #edit ifTrue: [^self edit: bytes utf8Decoded]
    ]
    prompt: text [
        completed := Semaphore new.
        typist := [(terminal readLine: text completingWith: [:typed | self send: #tab text: typed. completed wait])
            ifNil: [channel send: #end] ifNotNil: [:line | self send: #line text: line]] fork
    ]
    abandonLine [ typist ifNotNil: [typist terminate] ]
    send: kind text: text [ channel send: #width text: terminal width printString; send: kind text: text ]
    edit: request [
        | name |
        name := (request copyUpTo: Character lf) asFileReference basename.
        [channel send: #edited text: (terminal edit: (request copyAfter: Character lf) named: name)]
            on: Error do: [:error | channel send: #failed text: error messageText]
    ]
]
