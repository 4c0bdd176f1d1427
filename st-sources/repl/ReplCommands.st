Object subclass: ReplCommands [
    | terminal frames drafts monitor |
    <comment: 'I am what the REPL does for a line that starts with a colon. To add a command, extend me with a method
that takes the rest of the line and has the pragma <command: ''name ARGUMENT'' help: ''what it does''>. An argument in
square brackets may be left out.'>

    ReplCommands class >> on: aTerminal [ ^self new setTerminal: aTerminal ]
    ReplCommands class >> isCommand: line [ ^line trimLeft beginsWith: ':' ]
    ReplCommands class >> pragmas [
        ^(Pragma allNamed: #command:help: in: self) sorted: [:a :b | (self nameOf: a) <= (self nameOf: b)]
    ]
    ReplCommands class >> nameOf: aPragma [ ^aPragma argument copyUpTo: Character space ]
    ReplCommands class >> names [ ^self pragmas collect: [:each | self nameOf: each] ]

    setTerminal: aTerminal [
        terminal := aTerminal.
        frames := #().
        drafts := Dictionary new
    ]

    obey: line [
        | name argument command |
        name := line trimLeft allButFirst readStream nextWhile: [:each | each isSeparator not].
        argument := (line trimLeft allButFirst: 1 + name size) trimBoth.
        command := self commandNamed: name.
        (argument isEmpty and: [command argument last isUppercase]) ifTrue: [self refuse: 'Use :' , command argument].
        self perform: command methodSelector with: argument
    ]
    show: anObject [
        "A stream that was written to has shown what it had to."
        | text |
        ({Transcript. stdout. stderr} identityIncludes: anObject) ifTrue: [^self].
        text := self describe: anObject within: 1000.
        terminal startLine; write: text in: 36 on: stdout.
        stdout nl
    ]

    "Commands"
    help: nothing [
        <command: 'help' help: 'show this list'>
        self class pragmas do: [:each | stdout << '  :' << (each argument padRightTo: 26) << each arguments last; nl].
        stdout << 'The start of a command''s name is enough. Ctrl-R searches the history, and Ctrl-C stops a loop.'; nl
    ]
    quit: nothing [
        <command: 'quit' help: 'leave, as Ctrl-D does'>
        Smalltalk exit: 0
    ]
    load: path [
        <command: 'load PATH' help: 'load a source file, or a folder of them'>
        Smalltalk fileIn: (self fileNamed: path)
    ]
    save: path [
        <command: 'save FILE' help: 'save the image, for tenure -i FILE'>
        Smalltalk snapshot: (self fileNamed: path).
        terminal sayAside: 'Saved. To come back: tenure -i ' , path on: stdout
    ]
    time: code [
        <command: 'time CODE' help: 'run the code, and say how long it took'>
        | loader value duration |
        loader := SourceLoader named: 'input' bytes: code utf8Encoded.
        duration := [value := loader run] durationToRun.
        self show: value.
        terminal startLine.
        terminal sayAside: (duration asNanoSeconds / 1.0e6 printShowingDecimalPlaces: 3) , ' ms' on: stdout
    ]
    inspect: code [
        <command: 'inspect CODE' help: 'show an object''s variables and elements'>
        | object |
        object := (SourceLoader named: 'input' bytes: code utf8Encoded) run.
        terminal startLine; sayHeading: object class nameWithArticle.
        self showVariable: 'self' holding: object; showPartsOf: object
    ]

    "Private"
    commandNamed: name [
        | fitting |
        (#('' 'h') includes: name) ifTrue: [^self commandNamed: 'help'].
        fitting := self class pragmas select: [:each | (self class nameOf: each) beginsWith: name caseSensitive: false].
        fitting size = 1 ifTrue: [^fitting first].
        fitting isEmpty ifTrue: [self refuse: 'There is no command :' , name , '. :help lists them.'].
        ^fitting detect: [:each | (self class nameOf: each) = name] ifNone: [
            self refuse: 'That could be :' , (', :' join: (fitting collect: [:each | self class nameOf: each]))]
    ]
    refuse: text [ CommandError signal: text ]
    refuse: text suggesting: word among: names [
        (Spelling nearest: word among: names) ifNotNil: [:meant | self refuse: text , '. Did you mean ' , meant , '?'].
        self refuse: text
    ]
    fileNamed: text [
        | path |
        path := text withoutQuoting.
        (path beginsWith: '~/') ifTrue: [path := (OSEnvironment current at: 'HOME') , path allButFirst].
        ^path asFileReference
    ]

    describe: anObject within: limit [
        | text |
        (anObject class includesBehavior: Object) ifFalse: [^anObject class nameWithArticle].
        text := anObject printStringLimitedTo: limit.
        (text size > limit and: [anObject isCollection])
            ifTrue: [text := text , ' (' , anObject size printString , ' elements)'].
        ^text
    ]
    showVariable: name holding: anObject [
        stdout << '  ' << name << ': ' << ([self describe: anObject within: 200]
            on: Error do: [anObject class nameWithArticle , ' that cannot be printed']); nl
    ]
    showPartsOf: object [
        | count |
        (object class includesBehavior: Object) ifFalse: [^self].
        object class allInstVarNames do: [:name | self showVariable: name holding: (object instVarNamed: name)].
        count := (object isCollection and: [object isString not]) ifTrue: [object size] ifFalse: [0].
        count > 0 ifTrue: [self showElementsOf: object].
        count > 20 ifTrue: [terminal sayAside: '  ... and ' , (count - 20) printString , ' more' on: stdout]
    ]
    showElementsOf: aCollection [
        | count show |
        count := 0.
        show := [:key :each |
            (count := count + 1) > 20 ifTrue: [^self].
            self showVariable: '[' , (key printStringLimitedTo: 40) , ']' holding: each].
        aCollection isDictionary
            ifTrue: [aCollection keysAndValuesDo: show]
            ifFalse: [aCollection do: [:each | show value: count + 1 value: each]]
    ]
]
