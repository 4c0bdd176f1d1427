Object subclass: Terminal [
    | historyPath isMidLine |
    <comment: 'I am the terminal that the REPL talks through. I edit a line while other processes run, keep its
history, and see that what those processes print goes above the line.'>

    Terminal class >> shutDown [ self basicNew abandonLine ]

    initialize [
        historyPath := (Smalltalk getenv: 'TENURE_HISTORY')
            ifNil: [((Smalltalk getenv: 'HOME') ifNil: ['.']) , '/.tenure_history'].
        isMidLine := false.
        self setUp: historyPath.
        Smalltalk addToShutDownList: Terminal.
        {stdout. stderr} do: [:each | each isTerminal ifTrue: [each writeThrough: (TerminalBuffer new terminal: self)]]
    ]

    "Reading"
    readLine: prompt completingWith: aBlock [
        "Nil at the end of input. The priority keeps a busy process from holding up the keys."
        self startLine.
        [[[self prompt: prompt.
           Processor waitToRead: 0.
           self readKey ifNotNil: [:news |
               news == true ifFalse: [^news isString ifTrue: [news]].
               aBlock value: self textBeforeCursor]] repeat] valueAt: Processor lowIOPriority]
            ifCurtailed: [self abandonLine]
    ]
    remember: input [ self remember: input in: historyPath ]
    insert: text [ <primitive: 'editorInsert' error: why> ^self primitiveFailed: why ]

    "Writing"
    startLine [
        stdout flush.
        stderr flush.
        isMidLine ifTrue: [(stdout isTerminal ifTrue: [stdout] ifFalse: [stderr]) nl]
    ]
    aboveLineDo: aBlock endsLine: endsLine [
        isMidLine ifFalse: [self showLine: false].
        isMidLine := endsLine not.
        aBlock value.
        endsLine ifTrue: [self showLine: true]
    ]
    write: text in: colour on: aStream [
        "The colour is an ANSI attribute."
        (aStream isTerminal and: [self allowsColour])
            ifTrue: [aStream << Character escape << '[' << colour << 'm' << text << Character escape << '[0m']
            ifFalse: [aStream << text]
    ]
    sayError: text [ self write: text in: 31 on: stderr. stderr nl ]
    sayAside: text on: aStream [ self write: text in: 2 on: aStream. aStream nl ]
    sayHeading: text [ self write: text in: 1 on: stdout. stdout nl ]
    sayInColumns: words [
        | column rows |
        words isEmpty ifTrue: [^self].
        column := (words max: #size) + 2.
        rows := (words size / (self width - 2 // column max: 1)) ceiling.
        1 to: rows do: [:row |
            stdout << '  ' << ('' join: ((row to: words size by: rows) collect: [:index |
                (words at: index) asString padRightTo: column])) trimRight; nl]
    ]
    width [ <primitive: 'editorWidth'> ^80 ]

    "Private"
    allowsColour [ ^(Smalltalk getenv: 'NO_COLOR') isEmptyOrNil and: [(Smalltalk getenv: 'TERM') ~= 'dumb'] ]
    setUp: path [ <primitive: 'editorSetUp' error: why> ^self primitiveFailed: why ]
    remember: input in: path [ <primitive: 'editorRemember' error: why> ^self primitiveFailed: why ]
    prompt: text [ <primitive: 'editorPrompt' error: why> ^self primitiveFailed: why ]
    readKey [ <primitive: 'editorReadKey' error: why> ^self primitiveFailed: why ]
    abandonLine [ <primitive: 'editorAbandonLine'> ]
    textBeforeCursor [ <primitive: 'editorTextBeforeCursor'> ]
    showLine: aBoolean [ <primitive: 'editorShowLine'> ]
]
