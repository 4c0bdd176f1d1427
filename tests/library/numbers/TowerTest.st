NumberTestCase subclass: TowerTest [
    testFractionsAreInLowestTerms [
        self forAll: #anyFraction check: [:a :b |
            {a + b. a - b. a * b. a / (b abs + 1) negated} do: [:each |
                self assert: (each numerator gcd: each denominator) equals: 1.
                self assert: each denominator > 0.
                self assert: each isInteger equals: each denominator = 1]]
    ]

    testFieldLaws [
        self forAll: #anyFraction check: [:a :b :c |
            self assert: a + b - b is: a.
            self assert: a * (b + c) is: a * b + (a * c).
            b = 0 ifFalse: [self assert: a / b * b is: a]]
    ]

    testTheMoreGeneralKindWins [
        | kinds |
        kinds := {7. 1.25s2. 3 / 13. 0.75}.
        2 to: 4 do: [:high |
            1 to: high - 1 do: [:low |
                #(#+ #- #* #/) do: [:selector |
                    self assert: ((kinds at: high) perform: selector with: (kinds at: low)) class
                        equals: (kinds at: high) class.
                    self assert: ((kinds at: low) * 2 perform: selector with: (kinds at: high) / 11) class
                        equals: (kinds at: high) class]]]
    ]

    testMixedComparisonIsExact [
        self forAll: #anyNumber check: [:a :b |
            {b. a asFloat} do: [:other | | difference |
                difference := a asExactFraction - other asExactFraction.
                #(#< #<= #= #~= #>= #>) do: [:selector |
                    self assert: (a perform: selector with: other)
                        equals: (difference numerator perform: selector with: 0)]]]
    ]

    testEqualNumbersHashEqual [
        self forAll: #anyFloat check: [:a |
            self assert: (Set with: a with: a asExactFraction with: (a asScaledDecimal: 3)) size equals: 1].
        self assert: Float negativeZero hash equals: 0 hash
    ]

    testScaledDecimals [
        self assert: ({1.5s1 + 0.25s2. 2 / 3 asScaledDecimal: 2. 0.1s1 * 3. -0.05s2. 3s0. 1 / 3s2 * 3}
            collect: #printString)
            equals: #('1.75s2' '0.67s2' '0.3s1' '-0.05s2' '3s0' '1.00s2').
        self assert: (Smalltalk evaluate: (1 / 3s2) storeString) is: 1 / 3s2
    ]

    testRoundingToAQuantumKeepsTheMoreGeneralKind [
        self assert: (17.3 roundTo: 5) is: 15.0.
        self assert: (17 truncateTo: 0.5) is: 17.0.
        self assert: (17.30s2 roundUpTo: 5) is: 20.00s2.
        self assert: (51 / 10 roundTo: 2.0s1) is: 6.
        self assert: 26.0s1 \\ (-3 / 2) is: -1.
        self assert: (52 / 3 roundDownTo: 5) is: 15
    ]

    testFractionalPowersAreExactWhereTheyCanBe [
        self assert: (8 / 27 raisedTo: -2 / 3) is: 9 / 4.
        self assert: (-8.0 raisedTo: 1 / 3) is: -2.0.
        self assert: (1 / 4) sqrt is: 1 / 2
    ]

    testOtherObjectsAreRefusedByName [
        {1. 1 / 2. 1.5s1. 1.5} do: [:each |
            self deny: each = nil.
            self should: [each + nil] raise: InvalidArgument whoseDescriptionIncludes: '#+ needs a number, not nil'
                description: 'plus'.
            self should: [each + ''] raise: InvalidArgument.
            self should: [each < nil] raise: InvalidArgument]
    ]

    testLoopsWithBlocksThatAreNotLiteral [
        | seen collector |
        seen := OrderedCollection new.
        collector := [:each | seen add: each].
        1 to: 2 do: collector.
        1 to: 0 by: -1 / 2 do: collector.
        self assert: seen asArray equals: {1. 2. 1. 1 / 2. 0}.
        self should: [1 to: 2 by: 0 do: collector] raise: InvalidArgument
    ]
    testAProgramsOwnNumberIsCopiedAndMeetsAFloatAsAFloat [
        | class number |
        class := Number newAnonymousSubclass.
        class compile: 'asFloat ^0.5'.
        number := class new.
        self assert: {1.0 + number. 1.0 > number} equals: #(1.5 true).
        self deny: number copy == number
    ]
]
