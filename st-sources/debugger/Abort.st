Exception subclass: Abort [
    <comment: 'The user has given up on what a process was doing, with :abort. No handler sees me, but unwind blocks
run.'>

    description [ ^'Aborted' ]
    reportOn: aStream [ aStream nextPutAll: self messageText; nl ]
]
