TestCase subclass: ProfilerTest [
    inner [
        | sum |
        sum := 0.
        1 to: 20000 do: [:each | sum := sum bitXor: each].
        ^sum
    ]
    outer [ ^self inner + 1 ]
    profileUntilSampled [
        | profile |
        [profile := Profiler profile: [300 timesRepeat: [self outer]].
         profile totalTimes includesKey: 'ProfilerTest>>inner'] whileFalse.
        ^profile
    ]

    testSeesThroughInlinedFrames [
        | profile |
        300 timesRepeat: [self outer].
        profile := self profileUntilSampled.
        self assert: (profile foldedStacks includesSubstring: ';ProfilerTest>>outer;ProfilerTest>>inner').
        self assert: (profile printString includesSubstring: '  ProfilerTest>>inner').
        self assert: (profile foldedStacks lines collect: [:each | (each copyAfterLast: Character space) asInteger]) sum
            equals: profile totalTime
    ]
    testNests [
        | outer |
        outer := Profiler profile: [self profileUntilSampled].
        self assert: (outer totalTimes includesKey: 'ProfilerTest>>inner')
    ]
]
