UserInterrupt subclass: TerminationRequest [
    <comment: 'The system asked the program to end, with SIGTERM.'>

    description [ ^'Terminated' ]
    exitStatus [ ^143 ]
]
