Console subclass: Terminal [
    | historyPath isMidLine screen |
    <comment: 'I am the terminal that this run was started from, whatever its standard streams lead to. I edit a line,
keep its history, and see that what other processes print goes above the line.'>

    Current := nil.

    Terminal class [
        current [ "Nil if there is none." ^Current ifNil: [self descriptor ifNotNil: [Current := self new]] ]
        inForeground [
            "Nil in the background too, where touching the terminal would stop the run."
            ^(self descriptor notNil and: [self isInForeground]) ifTrue: [self current]
        ]
        speaker [ "The process that is in a debugger here, or nil." ^Current ifNotNil: [Current speaker] ]
        awaitDebuggers [ (Current notNil and: [UserInterrupt latest isNil]) ifTrue: [Current awaitFloor] ]

        "Private"
        descriptor [ <primitive: 'terminalDescriptor'> ^nil ]
        isInForeground [ <primitive: 'terminalIsOurs'> ^false ]
        startUp [ Current := nil ]
        shutDown [ self basicNew abandonLine. stderr flushUnlessBroken ]
    ]

    initialize [
        super initialize.
        historyPath := (Smalltalk getenv: 'TENURE_HISTORY')
            ifNil: [((Smalltalk getenv: 'HOME') ifNil: ['.']) , '/.tenure_history'].
        isMidLine := stdout isTerminal and: [stdout output isMidLine].
        self setUp: historyPath.
        Smalltalk addToShutDownList: Terminal; addToStartUpList: Terminal.
        {stdout. stderr} do: [:each | each isTerminal ifTrue: [each writeThrough: (TerminalBuffer new terminal: self)]]
    ]

    isOpen [ ^self == Current ]
    canConverse [ ^self isOpen and: [self class isInForeground] ]
    leave: status [ Smalltalk exit: status ]

    "Reading"
    remember: input [ self remember: input in: historyPath ]
    insert: text [ <primitive: 'editorInsert' error: why> ^self primitiveFailed: why ]
    edit: text named: name [
        "In the user's editor, whose name is a command for the shell, and may have options."
        | editor |
        editor := ((Smalltalk getenv: 'EDITOR') ifNil: ['']) ifEmpty: ['vi'].
        ^FileReference temporaryDirectoryDo: [:folder | | file command |
            file := (folder / name) contents: text; yourself.
            command := OSCommand arguments: {'sh'. '-c'. editor , ' "$1"' , self redirection. 'sh'. file pathString}.
            command runAttached succeeded
                ifFalse: [CommandError signal: 'The editor failed with status ' , command status printString].
            file contents]
    ]

    "Writing"
    startLine [
        stdout flush.
        stderr flush.
        isMidLine ifTrue: [self screen nl]
    ]
    aboveLineDo: aBlock endsLine: endsLine [
        isMidLine ifFalse: [self showLine: false].
        isMidLine := endsLine not.
        aBlock value.
        endsLine ifTrue: [self showLine: true]
    ]
    bufferFor: aStandardStream [ "Nil for its own." ^self isDebugging ifTrue: [self screen ownOutput] ]
    hasColourOn: aStream [
        ^(self isDebugging or: [aStream isTerminal])
            and: [(Smalltalk getenv: 'NO_COLOR') isEmptyOrNil and: [(Smalltalk getenv: 'TERM') ~= 'dumb']]
    ]
    width [ <primitive: 'editorWidth'> ^80 ]

    "Private"
    isDebugging [ ^(self isSpeaker: Processor activeProcess) and: [self isOpen] ]
    screen [
        ^screen ifNil: [screen := {stdout. stderr} detect: [:each | each isTerminal] ifNone: [
            (FileStream open: '/dev/tty' mode: 'w') writeThrough: (TerminalBuffer new terminal: self)]]
    ]
    redirection [ ^(stdin isTerminal and: [stdout isTerminal]) ifTrue: [''] ifFalse: [' </dev/tty >/dev/tty'] ]
    awaitInput [ Processor waitToRead: self class descriptor ]
    completeWith: aBlock [ aBlock value: self textBeforeCursor ]
    setUp: path [ <primitive: 'editorSetUp' error: why> ^self primitiveFailed: why ]
    remember: input in: path [ <primitive: 'editorRemember' error: why> ^self primitiveFailed: why ]
    prompt: text [ <primitive: 'editorPrompt' error: why> ^self primitiveFailed: why ]
    readKey [ <primitive: 'editorReadKey' error: why> ^self primitiveFailed: why ]
    abandonLine [ <primitive: 'editorAbandonLine'> ]
    textBeforeCursor [ <primitive: 'editorTextBeforeCursor'> ]
    showLine: aBoolean [ <primitive: 'editorShowLine'> ]
]
