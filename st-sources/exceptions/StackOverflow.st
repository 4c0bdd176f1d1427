Error subclass: StackOverflow [
    | passCount |
    <comment: 'A process has nested its calls more deeply than --max-stack allows.'>

    description [ ^messageText ifNil: ['The stack is too deep'] ]

    initialize [ passCount := 0 ]
    pass [
        "Handlers run on top of one another, where little room is left. So after many, each unwinds first."
        (passCount := passCount + 1) <= 100 ifTrue: [^super pass].
        self retryUsing: [self signalFrom: (VirtualMachine handlerBelow: nil)]
    ]
]
