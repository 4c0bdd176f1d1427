Exception subclass: ExitRequest [
    | status |
    <comment: 'The program has sent Smalltalk exit:. Only a handler for exactly my class sees me, so that one for every
Exception does not stop an exit. Unless it unwinds, the run then ends.'>

    ExitRequest class >> status: anInteger [ ^self new setStatus: anInteger ]

    setStatus: anInteger [ status := anInteger ]
    defaultAction [ ^Host isPresent ifTrue: [Host exitFor: self] ]
    isSeenByHandlersFor: aClass [ ^aClass == ExitRequest ]
    status [ ^status ]
    description [ ^'The program asked to exit with status ' , status printString ]
]
