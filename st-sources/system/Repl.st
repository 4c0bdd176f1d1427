Object subclass: Repl [
    <comment: 'I read Smalltalk from the terminal, run it and print its value, until the input ends.'>

    run [
        | line |
        [(line := self readLine: 'st> ') isNil] whileFalse: [self respondTo: line]
    ]

    respondTo: line [
        Processor activeProcess failureAction: [:error | ^Smalltalk report: error].
        (self read: line) ifNotNil: [:loader | loader size > 0 ifTrue: [stdout nextPutAll: (loader run printStringLimitedTo: 5000); nl]]
    ]

    read: text [
        ^[SourceLoader named: 'input' bytes: text utf8Encoded] on: SyntaxError do: [:error |
            error isUnfinished ifFalse: [error pass].
            (self readLine: '... ') ifNotNil: [:more | self read: text , String lf , more]]
    ]

    readLine: prompt [
        stdout flush.
        ^self primitiveReadLine: prompt
    ]
    primitiveReadLine: prompt [ <primitive: 'readLine' error: why> ^self primitiveFailed: why ]
]
