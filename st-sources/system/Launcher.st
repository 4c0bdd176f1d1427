Object subclass: Launcher [
    <comment: 'I do what the command line asks, in the main process. Each step is a message to me with an Array of
Strings.'>

    launch: steps [ [steps do: [:each | each sendTo: self]] ensure: [Smalltalk exit] ]

    arguments: strings [ Smalltalk arguments: strings ]
    load: paths [ PackageLoader load: paths ]
    script: paths [ paths first = '-' ifTrue: [self runStandardInput] ifFalse: [(SourceLoader onFile: paths first) run] ]
    evaluate: code [ ^(SourceLoader named: 'command line' bytes: code first utf8Encoded) run ]
    print: code [ stdout nextPutAll: (self evaluate: code) printString; nl ]
    test: paths [ (TestRunner run: (PackageLoader load: paths)) ifFalse: [Smalltalk exit: 1] ]
    interact: nothing [ self isInteractive ifTrue: [Repl new run] ifFalse: [self runStandardInput] ]

    runStandardInput [
        | source |
        source := stdin binary; upToEnd.
        stdin ascii.
        (SourceLoader named: 'stdin' bytes: source) run
    ]
    isInteractive [ <primitive: 'isInteractive'> ^false ]
]
