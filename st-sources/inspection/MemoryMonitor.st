HeapTool subclass: MemoryMonitor [
    | first recent process |
    <comment: 'I take a census now and then, and name the classes that grow steadily. I keep the first census and the
latest 32.

    monitor := MemoryMonitor every: 5 seconds.
    ...
    monitor stop; printNl'>

    MemoryMonitor class >> every: interval [ ^self new startEvery: interval ]

    initialize [ recent := #() ]

    "Sampling"
    sample [
        "Answers the census."
        | census |
        census := HeapCensus take.
        first ifNil: [first := census].
        recent := (recent last: (recent size min: 31)) copyWith: census.
        ^census
    ]
    startEvery: interval [
        "A Duration, or a number of seconds."
        | delay |
        delay := interval isNumber ifTrue: [Delay forSeconds: interval] ifFalse: [interval asDelay].
        delay milliseconds > 0 ifFalse: [^InvalidArgument signal: 'A monitor''s interval is at least a millisecond'].
        self stop.
        process := [[delay wait. self sample] repeat] forkAt: Processor userInterruptPriority named: 'memory monitor'.
        self sample
    ]
    stop [
        process ifNotNil: [process terminate].
        process := nil
    ]

    "Findings"
    samples [ ^recent ]
    firstSample [ ^first ]
    growth [
        "From the first census to the last."
        recent isEmpty ifTrue: [self sample].
        ^recent last - first
    ]
    steadyGrowth [
        "The part of that in classes that rose in half of the intervals, seldom fell, and have not levelled off."
        | steps lately |
        recent size < 3 ifTrue: [^self growth first: 0].
        steps := recent allButFirst
            with: recent allButLast collect: [:later :earlier | self changesIn: later - earlier].
        lately := self changesIn: recent last - (recent at: recent size + 1 // 2).
        ^self growth grown select: [:tally | | changes rises |
            changes := steps collect: [:each | each at: tally key ifAbsent: [0]].
            rises := changes count: [:each | each > 0].
            (lately at: tally key ifAbsent: [0]) > 0
                and: [rises >= (steps size / 2 max: 2) and: [4 * (changes count: #negative) <= rises]]]
    ]
    growingClasses [ ^self steadyGrowth classes ]

    printOn: aStream [
        | growth |
        recent size < 3 ifTrue: [^aStream nextPutAll: 'A monitor needs three samples to tell what grows'].
        growth := self steadyGrowth.
        growth isEmpty
            ifTrue: [aStream nextPutAll: 'Nothing grows steadily']
            ifFalse: [aStream nextPutAll: 'Growing steadily:'; nl; print: growth]
    ]

    "Private"
    changesIn: aCensus [ ^IdentityDictionary newFrom: (aCensus tallies collect: [:each | each key -> each bytes]) ]
]
