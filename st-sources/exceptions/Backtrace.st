Object subclass: Backtrace [
    | exception newest skipped oldest |
    <comment: 'I am the stack where an exception was signaled, as a person wants to read it: the place in their own code first, without the frames that merely signal it or launch the program, and without the middle of a deep one.'>

    Backtrace class >> of: anException [ ^self new capture: anException ]

    capture: anException [
        | parts |
        exception := anException.
        parts := Processor activeProcess captureNewest: 40 oldest: 30.
        newest := (Context chainOf: parts first) signalerOf: anException.
        newest := newest ifNil: [#()] ifNotNil: [newest stack].
        skipped := parts second.
        oldest := (Context chainOf: parts third) ifNil: [#()] ifNotNil: [:context | context stack].
        self dropLibraryFramesAtBottom
    ]

    contexts [ ^newest , oldest ]

    dropLibraryFramesAtBottom [
        oldest := oldest first: (oldest findLast: [:each | each method isLibrary not]).
        (oldest isEmpty and: [skipped = 0]) ifTrue: [newest := newest first: (newest findLast: [:each | each method isLibrary not])]
    ]

    reportOn: aStream [
        | headline |
        headline := [exception headline] on: Error do: [:error | exception class name].
        self contexts
            detect: [:each | each method isLibrary not]
            ifFound: [:place | place method sourceFile report: headline at: place position on: aStream]
            ifNone: [aStream nextPutAll: headline; nl].
        self print: newest on: aStream.
        skipped > 0 ifTrue: [aStream nextPutAll: '  ... '; print: skipped; nextPutAll: ' more frames ...'; nl].
        self print: oldest on: aStream
    ]

    print: contexts on: aStream [
        | previous repeats finishRun |
        repeats := 0.
        finishRun := [
            repeats > 0 ifTrue: [aStream nextPutAll: '  ... and '; print: repeats; nextPutAll: ' more of the same'; nl].
            repeats := 0].
        contexts do: [:each | | line |
            line := each printString.
            line = previous
                ifTrue: [repeats := repeats + 1]
                ifFalse: [finishRun value. aStream nextPutAll: '  '; nextPutAll: line; nl].
            previous := line].
        finishRun value
    ]
]
