NumberTestCase subclass: RandomTest [
    testMatchesSplitMix64 [ self assert: (Random seed: 1234567) nextWord equals: 6457827717110365317 >> 2 ]
    testUnseededOnesDiffer [ self deny: (Random new next: 4) equals: (Random new next: 4) ]
    testCopyGoesOnAlone [ self assert: (random copy next: 3) equals: (random next: 3) ]

    testRanges [
        self assert: ((random next: 1000) allSatisfy: [:each | each >= 0 and: [each < 1]]).
        self assert: ((1 to: 200) collect: [:each | random between: -1 and: 1]) asSet asArray sorted equals: #(-1 0 1).
        self assert: 1 atRandom equals: 1.
        self should: [0 atRandom] raise: InvalidArgument
    ]

    testLargeLimitsUseEveryBit [
        self assert: ((1 to: 50) inject: 0 into: [:bits :each | bits | ((random nextInteger: 1 << 200) - 1)])
            equals: (1 << 200) - 1
    ]
]
