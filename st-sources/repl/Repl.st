Object subclass: Repl [
    | terminal commands isReading |
    <comment: 'I read Smalltalk from a Console, run it and print its value, until the input ends. A line that starts
with a colon is for my ReplCommands. Whatever goes unhandled brings me back to the prompt.'>

    Repl class [
        on: aConsole [ ^self new setTerminal: aConsole commands: (ReplCommands on: aConsole) ]
        listenOn: path [
            "Offers a prompt to tenure --attach, on a Unix socket for this user alone. Send the answer close to stop."
            ^ReplServer new listenOn: path
        ]
    ]

    setTerminal: aConsole commands: replCommands [
        terminal := aConsole.
        commands := replCommands
    ]

    run [
        terminal useDuring: [
            terminal sayAside: 'Tenure Smalltalk. :help lists the commands, Tab completes, and Ctrl-D leaves.'
                on: stderr.
            self converse]
    ]

    "Private"
    prompt [ ^'st> ' ]
    isOver [ ^terminal isOpen not ]
    converse [
        [self isOver] whileFalse: [
            Stepper cancel.
            self attempt: [
                (self readLine: self prompt) ifNil: [self endOfInput] ifNotNil: [:line | self respondTo: line]]]
    ]
    attempt: aBlock [
        "Whatever goes unhandled ends only the block, unless the run has been told to end."
        | process outer |
        process := Processor activeProcess.
        outer := process failureAction.
        [process failureAction: [:exception |
            (exception isKindOf: TerminationRequest) ifFalse: [^self explain: exception]].
         aBlock value] ensure: [process failureAction: outer]
    ]
    endOfInput [ commands quit: '' ]
    readLine: prompt [
        | line |
        isReading := true.
        line := terminal readLine: prompt
            completingWith: [:text | (Completion of: text for: commands) offerOn: terminal].
        isReading := false.
        ^line
    ]
    respondTo: line [
        line isAllSeparators ifTrue: [^self].
        (ReplCommands isCommand: line) ifTrue: [terminal remember: line. ^commands obey: line].
        (self commandMeantBy: line trimBoth) ifNotNil: [:command | ^commands obey: command].
        commands evaluate: (self inputStartingWith: line)
    ]
    commandMeantBy: word [
        "What a newcomer types first, unless it names a variable."
        | command |
        command := (Dictionary newFromPairs: #('help' ':help' '?' ':help' 'exit' ':quit' 'quit' ':quit'))
            at: word ifAbsent: [^nil].
        ^(VariableScope script keys , (commands variables collect: #key) includes: word) ifFalse: [command]
    ]
    inputStartingWith: firstLine [
        "Asks for more while more could mend it. All the lines make one entry in the history."
        | input |
        input := firstLine.
        [[commands loaderFor: input] on: SyntaxError do: [:error |
            error isUnfinished ifFalse: [error pass].
            input := input , String lf , ((self readLine: '..> ') ifNil: [error pass]).
            error retry]] ensure: [terminal remember: input].
        ^input
    ]
    explain: exception [
        | isInterrupt |
        UserInterrupt forgetLatest.
        isInterrupt := exception isKindOf: UserInterrupt.
        (isInterrupt and: [isReading == true]) ifTrue: [^self].
        isInterrupt ifTrue: [stderr nl].
        terminal startLine.
        [commands explain: exception] on: Error do: [terminal sayError: exception class name]
    ]
]
