ProgramFailure subclass: UsageError [
    | command |
    <comment: 'A program was given arguments that it does not take.'>

    exitStatus [ ^exitStatus ifNil: [2] ]
    command: aString [ "The words that --help can follow." command := aString ]
    reportOn: aStream [
        command ifNil: [^super reportOn: aStream].
        aStream << command << ': ' << self messageText; nl; << 'Try ''' << command << ' --help''.'; nl
    ]
]
