"Allocates 25,000 strings of 1 KB under several memory policies, and prints what each costs.

    tenure st-sources/examples/policies.st [SCALE]

SCALE multiplies the number of strings, and the policies' sizes with it."

Object subclass: PolicyTrial [
    | scale |
    <comment: 'I time one workload under one MemoryPolicy after another.'>

    scale: anInteger [ scale := anInteger ]
    megabytes: count [ ^count * scale * 1024 * 1024 ]

    policyWithBound: bound increment: increment [
        ^MemoryPolicy new
            growthRegimeUpperBound: (self megabytes: bound);
            preferredGrowthIncrement: (self megabytes: increment);
            yourself
    ]

    allocate [ ^(1 to: 25000 * scale) collect: [:each | String new: 1024] ]

    try: aPolicy named: name [
        | before after time |
        ObjectMemory compactMemory; installMemoryPolicy: aPolicy.
        before := ObjectMemory current.
        time := Time microsecondsToRun: [self allocate].
        after := ObjectMemory current.
        Transcript
            show: (name padRightTo: 30);
            show: ((after fullCollections - before fullCollections) printString padLeftTo: 6);
            show: ((after incrementalCollections - before incrementalCollections) printString padLeftTo: 13);
            showCr: ((time / 1000.0 printShowingDecimalPlaces: 1) padLeftTo: 10)
    ]

    run [
        "The first run also pays for warming up the operating system and the VM."
        self allocate.
        Transcript showCr: 'policy                          full  incremental        ms'.
        self try: (self policyWithBound: 16 increment: 1) named: '16 MB bound, 1 MB increments'.
        self try: (self policyWithBound: 16 increment: 5) named: '16 MB bound, 5 MB increments'.
        self try: (self policyWithBound: 256 increment: 1) named: '256 MB bound'.
        self try: MemoryPolicy new named: 'default'
    ]
]

PolicyTrial new
    scale: (Smalltalk arguments isEmpty ifTrue: [1] ifFalse: [Smalltalk arguments first asInteger]);
    run
