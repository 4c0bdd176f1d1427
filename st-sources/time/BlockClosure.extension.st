BlockClosure extend [
    timeToRun [ ^Duration nanoSeconds: (Time nanosecondsToRun: self) ]
    durationToRun [ ^self timeToRun ]
]
