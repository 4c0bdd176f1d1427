TestCase subclass: NumberTestCase [
    | random |
    <comment: 'I make seeded numbers that crowd around the edges between representations.'>

    NumberTestCase class >> isAbstract [ ^self == NumberTestCase ]

    setUp [ random := Random seed: 2027 ]

    anyInteger [
        | bits magnitude |
        bits := #(0 3 31 32 52 53 54 61 62 63 64 65 127 128 200) atRandom: random.
        magnitude := random nextBoolean
            ifTrue: [(1 << bits) + (random between: -2 and: 2)]
            ifFalse: [random nextBits: bits].
        ^random nextBoolean ifTrue: [magnitude] ifFalse: [magnitude negated]
    ]

    anyFraction [ ^self anyInteger / (self anyInteger abs + 1) ]

    anyFloat [
        | float |
        float := random nextBoolean
            ifTrue: [Float fromIEEE64Bit: (random nextBits: 64)]
            ifFalse: [self anyFraction asFloat].
        ^float isFinite ifTrue: [float] ifFalse: [self anyFloat]
    ]

    anyScaledDecimal [ ^self anyFraction asScaledDecimal: 2 ]
    anyNumber [ ^self perform: (#(anyInteger anyFraction anyFloat anyScaledDecimal) atRandom: random) ]

    forAll: generator check: aBlock [
        400 timesRepeat: [
            aBlock valueWithArguments: ((1 to: aBlock numArgs) collect: [:each | self perform: generator])]
    ]

    assert: actual is: expected [
        self assert: actual equals: expected.
        self assert: actual class equals: expected class
    ]
]
