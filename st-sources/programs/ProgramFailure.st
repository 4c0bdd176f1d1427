Error subclass: ProgramFailure [
    | exitStatus |
    <comment: 'The program cannot do what it was asked, through no fault in its code. Unless I am handled, unwind blocks
run and the whole program ends, with my text after its name and no stack.'>

    exitStatus [ ^exitStatus ifNil: [1] ]
    exitStatus: anInteger [
        (anInteger isInteger and: [anInteger between: 1 and: 255])
            ifFalse: [^InvalidArgument signal: 'The status of a failure is from 1 to 255'].
        exitStatus := anInteger
    ]
    reportOn: aStream [ aStream << Smalltalk programName << ': ' << self messageText; nl ]
    endingProcess [
        "The REPL and a test's runner have a failure action, and go on."
        | main |
        super endingProcess.
        main := Processor mainProcess.
        (main isActiveProcess or: [main failureAction notNil or: [TestRunner isRunning]]) ifTrue: [^self].
        Termination new postTo: main.
        main resume
    ]
]
