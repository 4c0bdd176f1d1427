BlockClosure extend [
    timeToRun [ ^Duration nanoSeconds: (Time nanosecondsToRun: self) ]
    durationToRun [ ^self timeToRun ]
    bench [ ^self benchFor: 5 seconds ]
    benchFor: aDuration [
        "Answers a String that says how often I run."
        | start count elapsed |
        start := Time nanosecondClockValue.
        count := 0.
        [self value. count := count + 1.
         (elapsed := Time nanosecondClockValue - start max: 1) < aDuration asNanoSeconds] whileTrue.
        ^(count * 1e9 / elapsed printShowingDecimalPlaces: 3) , ' per second'
    ]
]
