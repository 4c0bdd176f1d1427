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
        super endingProcess.
        Processor activeProcess == Processor mainProcess | TestRunner isRunning
            | Processor mainProcess failureAction notNil
            ifFalse: [Termination new postTo: Processor mainProcess. Processor mainProcess resume]
    ]
]
