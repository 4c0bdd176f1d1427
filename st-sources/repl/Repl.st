Object subclass: Repl [
    | terminal commands isReading |
    <comment: 'I read Smalltalk from the terminal, run it and print its value, until the input ends. A line that starts
with a colon is for my ReplCommands. Whatever goes unhandled brings me back to the prompt.'>

    initialize [
        terminal := Terminal new.
        commands := ReplCommands on: terminal
    ]

    run [
        terminal sayAside: 'Tenure Smalltalk. :help lists the commands, Tab completes, and Ctrl-D leaves.' on: stderr.
        [self converse] whileFalse.
        terminal startLine.
        Smalltalk exit: 0
    ]

    "Private"
    converse [
        "Answers true at the end of input, and false after a failure."
        | process |
        process := Processor activeProcess.
        [process failureAction: [:exception |
            (exception isKindOf: TerminationRequest) ifFalse: [self explain: exception. ^false]].
         [self respondTo: ((self readLine: 'st> ') ifNil: [^true])] repeat] ensure: [process failureAction: nil]
    ]
    readLine: prompt [
        | line |
        isReading := true.
        line := terminal readLine: prompt completingWith: [:text | (Completion of: text) offerOn: terminal].
        isReading := false.
        ^line
    ]
    respondTo: line [
        | loader |
        line isAllSeparators ifTrue: [^self].
        (ReplCommands isCommand: line) ifTrue: [terminal remember: line. ^commands obey: line].
        (self commandMeantBy: line trimBoth) ifNotNil: [:command | ^commands obey: command].
        loader := self compile: line.
        loader endsWithStatement ifTrue: [commands show: loader run] ifFalse: [loader run]
    ]
    commandMeantBy: word [
        "What a newcomer types first, unless it names a variable."
        | command |
        command := (Dictionary newFromPairs: #('help' ':help' '?' ':help' 'exit' ':quit' 'quit' ':quit'))
            at: word ifAbsent: [^nil].
        ^(VariableScope script includesKey: word) ifFalse: [command]
    ]
    compile: firstLine [
        "Asks for more while more could mend it. All the lines make one entry in the history."
        | input |
        input := firstLine.
        ^[[SourceLoader named: 'input' bytes: input utf8Encoded] on: SyntaxError do: [:error |
            error isUnfinished ifFalse: [error pass].
            input := input , String lf , ((self readLine: '..> ') ifNil: [error pass]).
            error retry]] ensure: [terminal remember: input]
    ]
    explain: exception [
        UserInterrupt forgetLatest.
        (isReading == true and: [exception isKindOf: UserInterrupt]) ifTrue: [^self].
        (exception isKindOf: UserInterrupt) ifTrue: [stderr nl].
        terminal startLine.
        [commands explain: exception] on: Error do: [terminal sayError: exception class name]
    ]
]
