UserInterrupt subclass: TerminationRequest [
    <comment: 'The system asked the program to end, with SIGTERM or SIGHUP.'>

    description [ ^'Terminated' ]
]
