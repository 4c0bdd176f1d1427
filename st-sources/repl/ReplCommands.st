Object subclass: ReplCommands [
    | terminal state frames inspector processes |
    <comment: 'I am what the REPL does for a line that starts with a colon. To add a command, extend me with a method
that takes the rest of the line and has the pragma <command: ''name ARGUMENT'' help: ''what it does''>. An argument in
square brackets may be left out.'>

    ReplCommands class >> on: aConsole [ ^self new setTerminal: aConsole ]
    ReplCommands class >> isCommand: line [ ^line trimLeft beginsWith: ':' ]
    ReplCommands class >> pragmas [
        | inherited |
        inherited := self == ReplCommands ifTrue: [#()] ifFalse: [self superclass pragmas].
        ^(Pragma allNamed: #command:help: in: self) asArray
            , (inherited reject: [:each | self includesSelector: each methodSelector])
    ]
    ReplCommands class >> nameOf: aPragma [ ^aPragma argument copyUpTo: Character space ]
    ReplCommands class >> names [ ^self pragmas collect: [:each | self nameOf: each] ]

    setTerminal: aConsole [
        terminal := aConsole.
        state := aConsole state.
        frames := processes := #()
    ]

    obey: line [
        | name argument command |
        name := line trimLeft allButFirst readStream nextWhile: [:each | each isSeparator not].
        argument := (line trimLeft allButFirst: 1 + name size) trimBoth.
        command := self commandNamed: name.
        (argument isEmpty and: [command argument last isUppercase]) ifTrue: [self refuse: 'Use :' , command argument].
        self perform: command methodSelector with: argument.
        Breakpoint followChanges
    ]
    evaluate: input [
        "And shows its value, if it ends with a statement."
        (self loaderFor: input) endsWithStatement
            ifTrue: [self show: (self valueOf: input)]
            ifFalse: [self valueOf: input].
        Breakpoint followChanges
    ]
    valueOf: code [ ^(self blockFor: code) value ]
    show: anObject [
        "A stream that was written to has shown what it had to."
        | text |
        ({Transcript. stdout. stderr} identityIncludes: anObject) ifTrue: [^self].
        state lastValue: anObject.
        text := Inspector describe: anObject within: 1000.
        terminal startLine; write: text in: 36 on: stdout.
        stdout nl
    ]

    "Commands"
    help: nothing [
        <command: 'help' help: 'show this list'>
        self listCommands: self class pragmas.
        stdout << 'The start of a command''s name is enough. Ctrl-R searches the history, and Ctrl-C stops a loop.'; nl
    ]
    quit: nothing [
        <command: 'quit' help: 'leave, as Ctrl-D does'>
        self mayLeave ifTrue: [terminal startLine; leave: 0]
    ]
    time: code [
        <command: 'time CODE' help: 'run the code, and say how long it took'>
        | block value duration |
        block := self blockFor: code.
        duration := [value := block value] durationToRun.
        self show: value.
        terminal startLine; sayAside: (duration asNanoSeconds / 1.0e6 printShowingDecimalPlaces: 3) , ' ms'
    ]
    inspect: code [
        <command: 'inspect CODE' help: 'show an object''s variables or elements'>
        self showInspector: (Inspector on: (self valueOf: code) within: nil)
    ]
    open: label [
        <command: 'open PART' help: 'inspect a part of that object, by the name or key that is shown'>
        self showInspector: ((self inspector at: label) ifNil: [self refuse: 'It has no part ' , label])
    ]
    back: nothing [
        <command: 'back' help: 'inspect the object that :open came from'>
        self showInspector: (self inspector whole ifNil: [self refuse: 'This is where :inspect began'])
    ]

    "Private"
    loaderFor: input [ ^SourceLoader named: 'input' bytes: input utf8Encoded ]
    blockFor: code [
        | loader |
        loader := self loaderFor: code.
        ^[[loader run] ensure: [Stepper cancel]]
    ]
    variables [
        "Those that code sees here besides the program's, as Associations."
        ^(VariableScope script includesKey: #it) ifTrue: [#()] ifFalse: [{#it -> state lastValue}]
    ]
    receiver [ ^nil ]

    favourites [ "The commands that win when a name is cut too short to tell." ^#('help') ]
    commandNamed: name [
        | fitting named |
        fitting := self class pragmas select: [:each | (self class nameOf: each) beginsWith: name caseSensitive: false].
        fitting size = 1 ifTrue: [^fitting first].
        fitting isEmpty ifTrue: [self refuse: 'There is no command :' , name , '. :help lists them.'].
        named := fitting collect: [:each | self class nameOf: each].
        ^fitting at: (named indexOf: ({name} , self favourites detect: [:each | named includes: each]
            ifNone: [self refuse: 'That could be :' , (', :' join: named sorted)]))
    ]
    listCommands: pragmas [
        (pragmas sortedAs: #argument)
            do: [:each | stdout << '  :' << (each argument padRightTo: 26) << each arguments last; nl]
    ]
    refuse: text [ CommandError signal: text ]
    refuse: text suggesting: word among: names [
        (Spelling nearest: word among: names) ifNotNil: [:meant | self refuse: text , '. Did you mean ' , meant , '?'].
        self refuse: text
    ]
    numberIn: text [ ^(text notEmpty and: [text isAllDigits]) ifTrue: [text asInteger] ifFalse: [0] ]

    inspector [ ^inspector ifNil: [self refuse: 'Use :inspect CODE first'] ]
    showInspector: anInspector [
        inspector := anInspector.
        state lastValue: inspector object.
        terminal startLine; sayHeading: inspector object class nameWithArticle.
        Inspector show: inspector object as: 'self'.
        inspector showParts
    ]
]
