Exception subclass: UserInterrupt [
    <comment: 'Ctrl-C was pressed. No handler sees me, but unwind blocks run.'>

    description [ ^'Interrupted' ]
    exitStatus [ ^130 ]
    endsQuietly [ ^true ]
]
