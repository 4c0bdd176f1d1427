Object subclass: Launcher [
    <comment: 'I do what the command line asks, in the main process. Each step is a message to me with an Array of
Strings. I fetch it from the VM only when it is due, so that a saved image does not hold the command line.'>

    Launcher class >> launch [
        [1 to: self steps size do: [:index | self takeStep: index]] ensure: [Terminal awaitDebuggers. Smalltalk exit]
    ]
    Launcher class >> takeStep: index [
        | step |
        step := self steps at: index.
        self new perform: step first asSymbol with: step allButFirst
    ]
    Launcher class >> wordsFor: selector [
        ^self steps detect: [:each | each first = selector] ifFound: [:step | step allButFirst] ifNone: [#()]
    ]
    Launcher class >> programName [
        "Of the script, the image or the executable that is being run, or nil."
        ^(#(script: resumed: program:) flatCollect: [:each | self wordsFor: each])
            detect: [:each | each ~= '-'] ifNone: [nil]
    ]
    Launcher class >> isBuiltProgram [ ^(self wordsFor: #program:) notEmpty ]
    Launcher class >> programPath [ ^self isBuiltProgram ifTrue: ['/proc/self/exe'] ifFalse: [self programName] ]
    Launcher class >> steps [ <primitive: 'commandLine'> ^#() ]

    "These two are also looked up by those who need them."
    arguments: strings [ ]
    save: paths [ Snapshot checkPath: paths first ]

    encoding: names [ SourceLoader encoding: names last ]
    fetch: paths [ paths do: [:each | (DependencyFetcher for: each asFileReference) run] ]
    load: paths [ ProjectLoader new load: paths ]
    script: paths [
        paths first = '-' ifTrue: [self runStandardInput] ifFalse: [(SourceLoader onFile: paths first) run]
    ]
    evaluate: code [ ^(SourceLoader named: 'command line' bytes: code first utf8Encoded) run ]
    print: code [ stdout nextPutAll: (self evaluate: code) printString; nl ]
    resumed: paths [
        "An image that was saved in a statement has had its run by now."
        Snapshot hasContinued ifFalse: [self interact: paths]
    ]
    build: paths [ ProgramBuilder build: paths first from: paths second ]
    program: names [ ProgramBuilder runScript ]
    check: paths [ (ProgramSources check: paths on: stdout) ifFalse: [Smalltalk exit: 1] ]
    serveEditor: nothing [ Smalltalk exit: (LanguageServer reading: stdin writing: stdout) run ]
    interact: imagePaths [
        self isInteractive ifFalse: [^self runStandardInput].
        Terminal current state noteSavedIn: (imagePaths at: 1 ifAbsent: [nil]).
        (Repl on: Terminal current) run
    ]
    debug: nothing [ Debugger beOnCall ]
    listen: paths [ Repl listenOn: paths first ]
    attach: words [ Smalltalk exit: ((ReplClient on: words first) run: words allButFirst) ]

    runStandardInput [
        | source |
        source := stdin binary; upToEnd.
        stdin ascii.
        (SourceLoader named: 'stdin' bytes: source) run
    ]
    isInteractive [ <primitive: 'isInteractive'> ^false ]
]
