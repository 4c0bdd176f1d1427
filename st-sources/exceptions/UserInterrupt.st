Exception subclass: UserInterrupt [
    <comment: 'Ctrl-C was pressed. No handler sees me, but unwind blocks run.'>

    description [ ^'Interrupted' ]
    exitStatus [ ^130 ]
    endingProcess [
        "The whole program is ending, so its other processes unwind first."
        Process allInstances do: [:each | (each isActiveProcess not and: [each runsProgram]) ifTrue: [each terminate]]
    ]

    deliver [
        "To the main process. One that was running the program's code instead ends too."
        | running |
        running := Processor activeProcess.
        Processor mainProcess abandonFor: self.
        running runsProgram ifTrue: [running terminate]
    ]
]
