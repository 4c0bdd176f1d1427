Console subclass: RemoteConsole [
    | channel out errors news arrived session isPrompting width hasColour typed |
    <comment: 'I am the terminal of a tenure --attach, as the program sees it. One process listens to the client, and
another runs what it asks for. When the client goes, so do that process and my breakpoints, and whatever was stopped
here goes on.'>

    "Those that have a person at them."
    Attended := #().

    RemoteConsole class [
        on: aSocket [ ^self new setChannel: (ReplChannel on: aSocket) ]
        newest [ "Nil if there is none." ^Attended reversed detect: [:each | each isOpen] ifNone: [nil] ]
    ]

    setChannel: aReplChannel [
        channel := aReplChannel.
        out := RemoteBuffer for: stdout on: channel.
        errors := RemoteBuffer for: stderr on: channel.
        news := SharedQueue new.
        arrived := Semaphore new.
        isPrompting := hasColour := false.
        width := 80
    ]

    serve [
        [channel messagesDo: [:kind :bytes | self hear: kind saying: bytes utf8Decoded]] on: Error do: [].
        self close
    ]
    isOpen [ ^channel isOpen ]
    canConverse [ ^self isOpen and: [Attended includes: self] ]
    leave: status [
        self flush.
        channel send: #exit text: status printString; close
    ]

    "Reading"
    remember: input [ channel send: #remember text: input ]
    insert: text [ channel send: #insert text: text ]
    edit: text named: name [
        | answer |
        self flush.
        channel send: #edit text: name , String lf , text.
        answer := self awaitInput; nextNews.
        answer key == #edited ifFalse: [CommandError signal: answer value].
        ^answer value
    ]

    "Writing"
    startLine [ {out. errors} do: [:each | each isMidLine ifTrue: [each put: Character lf]] ]
    bufferFor: aStandardStream [ ^aStandardStream == stderr ifTrue: [out flush. errors] ifFalse: [out] ]
    hasColourOn: aStream [ ^hasColour ]
    width [ ^width ]

    "Private"
    hear: kind saying: text [
        kind == #width ifTrue: [^width := text asInteger ifNil: [80]].
        kind == #colour ifTrue: [^hasColour := true].
        kind == #interrupt ifTrue: [^self stopInputOf: (self speaker ifNil: [session])].
        kind == #converse ifTrue: [Attended := Attended copyWith: self. ^self begin: [(Repl on: self) run]].
        kind == #run ifTrue: [^self begin: [self useDuring: [self runRequests]]].
        news nextPut: kind -> text.
        arrived signalAll
    ]
    begin: aBlock [
        "It outranks the program's usual processes, so that it answers while they compute."
        | process |
        session ifNotNil: [^self].
        session := process := [aBlock on: ExitRequest do: [:request | self exitFor: request]] newProcess.
        process name: 'attached'; failureObserver: nil; priority: Processor lowIOPriority; resume.
        [process join. self leave: 1] fork
    ]
    exitFor: anExitRequest [
        "The process is to end the program, and must not end with the connection."
        session := nil.
        self leave: anExitRequest status.
        anExitRequest pass
    ]
    runRequests [
        "Those of -e and -p, until one fails."
        | commands request |
        commands := ReplCommands on: self.
        session failureAction: [:exception |
            (exception isKindOf: CommandError)
                ifTrue: [self sayError: exception messageText] ifFalse: [exception reportOn: stderr].
            ^self leave: exception exitStatus].
        [(request := news nextOrNil) isNil] whileFalse: [
            (ReplCommands isCommand: request value) ifTrue: [commands obey: request value] ifFalse: [
                request key == #print:
                    ifTrue: [(commands valueOf: request value) printNl] ifFalse: [commands valueOf: request value]]].
        self leave: 0
    ]
    close [
        channel close.
        Attended := Attended copyWithout: self.
        Breakpoint all do: [:each | each console == self ifTrue: [each clear]].
        arrived signalAll.
        self speaker == session ifFalse: [self stopInputOf: self speaker].
        session ifNotNil: [session terminate; terminate]
    ]
    stopInputOf: aProcessOrNil [ aProcessOrNil ifNotNil: [UserInterrupt new stopInputOf: aProcessOrNil] ]
    flush [ out flush. errors flush ]

    prompt: text [
        isPrompting ifTrue: [^self].
        isPrompting := true.
        channel send: #prompt text: text
    ]
    abandonLine [
        isPrompting ifTrue: [channel send: #abandon].
        isPrompting := false
    ]
    awaitInput [ <atomic> [news isEmpty and: [self isOpen]] whileTrue: [arrived wait] ]
    nextNews [ ^news nextOrNil ifNil: [#end -> 'The client has gone'] ]
    readKey [
        | each |
        (news isEmpty and: [self isOpen]) ifTrue: [^nil].
        each := self nextNews.
        each key == #tab ifTrue: [typed := each value. ^true].
        isPrompting := false.
        ^each key == #line and: [each value]
    ]
    completeWith: aBlock [ [aBlock value: typed] ensure: [self flush. channel send: #completed] ]
]
