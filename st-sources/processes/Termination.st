Interrupt subclass: Termination [
    <comment: 'I end the process that I land on.'>

    land [ Processor activeProcess end ]
]
