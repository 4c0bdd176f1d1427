NumberTestCase subclass: IntegerTest [
    testOverflowEdges [
        | max min |
        max := SmallInteger maxVal.
        min := SmallInteger minVal.
        self assert: max + 1 is: 4611686018427387904.
        self assert: (max + 1) class equals: LargePositiveInteger.
        self assert: (min - 1) class equals: LargeNegativeInteger.
        self assert: max + 1 - 1 identicalTo: max.
        self assert: (max + 1) negated identicalTo: min.
        {min negated. min abs. min * -1. min / -1. min // -1. min quo: -1. min gcd: 0. 1 << 62. 2147483648 squared}
            do: [:each | self assert: each is: max + 1]
    ]

    testRingLaws [
        self forAll: #anyInteger check: [:a :b :c |
            self assert: a + b - b is: a.
            self assert: a * (b + c) is: a * b + (a * c)]
    ]

    testDivisionLaws [
        self forAll: #anyInteger check: [:a :b |
            b = 0 ifFalse: [
                self assert: a // b * b + (a \\ b) is: a.
                self assert: (a quo: b) * b + (a rem: b) is: a.
                self assert: (a \\ b) abs < b abs & ((a \\ b) * b >= 0) & ((a rem: b) * a >= 0).
                self assert: a % b is: a \\ b.
                self assert: a * b / b is: a]]
    ]

    testBitsAreTwosComplement [
        self forAll: #anyInteger check: [:a :b | | count |
            count := random between: 0 and: 130.
            self assert: (a & b) + (a | b) is: a + b.
            self assert: (a bitXor: b) is: (a bitOr: b) - (a bitAnd: b).
            self assert: a << count is: a * (2 raisedTo: count).
            self assert: a >> count is: a // (2 raisedTo: count).
            self assert: (a bitShift: count negated) is: a >> count]
    ]

    testBitQueries [
        self assert: {0 highBit. 255 highBit. (1 << 100) highBit. 40 lowBit. 0 lowBit. 255 bitCount}
            equals: #(0 8 101 4 0 8).
        self assert: {5 bitAt: 3. -1 bitAt: 200. 5 bitAt: 2 put: 1. 5 bitAt: 1 put: 0. 5 bitInvert}
            equals: #(1 1 7 4 -6).
        self assert: {-5 >> (1 << 80). 0 << (1 << 80)} equals: #(-1 0).
        self should: [-1 highBit] raise: DomainError.
        self should: [1 << -1] raise: InvalidArgument.
        self should: [1 bitAnd: 1.0] raise: InvalidArgument
    ]

    testEveryDivisionByZeroSignals [
        {7. 1 << 70. 1 / 2. 1.5. 1.5s1} do: [:dividend |
            #(#/ #// #\\ #% #quo: #rem:) do: [:selector |
                #(0 0.0 0s2) do: [:zero | self should: [dividend perform: selector with: zero] raise: ZeroDivide]]].
        self assert: ([(7 / 0) + 1] on: ZeroDivide do: [:error | error resume: error dividend]) equals: 8
    ]

    testResultsPastTheLimitAreRefused [
        {[1 << Integer maxBits]. [1 bitShift: 1 << 70]. [10 raisedTo: 10000000000]. [3 raisedTo: 1 << 70].
         [100000000 factorial]. [(1 << 70) factorial]. [(1 << 70) take: 1 << 30]. ['1e9999999999' asNumber]}
            do: [:each | self should: each raise: ArithmeticError].
        self assert: (-1 raisedTo: (1 << 70) + 1) equals: -1
    ]

    testNumberTheory [
        self assert: {12 gcd: -18. 4 lcm: 6. 0 lcm: 0. 0 factorial. 52 take: 5. 3 take: 4}
            equals: #(6 12 0 1 2598960 0).
        self assert: 25 factorial equals: 15511210043330985984000000.
        self assert: {4 raisedTo: 13 modulo: 497. 3 reciprocalModulo: 11. 0 raisedTo: 0} equals: #(445 4 1).
        self assert: (2 raisedTo: -2) is: 1 / 4.
        self assert: ((-3 to: 30) select: [:each | each isPrime]) asArray equals: (Integer primesUpTo: 31).
        self assert: ((1 << 127) - 1) isPrime.
        self should: [-1 factorial] raise: DomainError.
        self should: [2 reciprocalModulo: 4] raise: DomainError
    ]

    testRoots [
        self forAll: #anyInteger check: [:a |
            self assert: a squared sqrt is: a abs.
            self assert: (a cubed nthRoot: 3) is: a.
            self assert: (a squared + (2 * a abs)) sqrtFloor is: a abs].
        self assert: 2 sqrt is: 1.4142135623730951.
        self assert: ((10 raisedTo: 400) + 1) sqrt is: 1.0e200.
        self should: [-4 sqrt] raise: DomainError.
        self should: [(-1 << 2000) sqrt] raise: DomainError
    ]

    testLogarithms [
        self assert: {1000 log: 10. 8 log: 2. 999 floorLog: 10. 243 floorLog: 3} equals: #(3 3 2 5).
        self assert: (10 raisedTo: 1000) log closeTo: 1000 precision: 1.0e-12.
        self assert: (10 raisedTo: -1000) log closeTo: -1000 precision: 1.0e-12
    ]

    testPrintingReadsBackInAnyRadix [
        self forAll: #anyInteger check: [:a | | radix |
            radix := random between: 2 and: 36.
            self assert: (Integer readFrom: (a printString: radix) base: radix) is: a.
            self assert: (a storeStringBase: radix) asNumber is: a]
    ]

    testPrinting [
        self assert: {-255 printString: 16. 255 hex. -7 printPaddedWith: $0 to: 4. 7 printStringLength: 3}
            equals: #('-FF' '16rFF' '-007' '  7').
        self assert: {-1234567 asStringWithCommas. 123 asStringWithCommas. 1994 printStringRoman}
            equals: #('-1,234,567' '123' 'MCMXCIV').
        self should: [1 printString: 37] raise: InvalidArgument
    ]
    testBytesAndSingleBits [
        self assert: 258 asByteArray equals: #[1 2]; assert: (258 digitAt: 1) equals: 2.
        self assert: (8 setBit: 1) equals: 9; assert: (9 clearBit: 4) equals: 1; assert: (4 isBitSet: 3).
        self assert: (5 binomial: 2) equals: 10; assert: (1 to: 5 by: 2 collect: #squared) equals: #(1 9 25)
    ]
    testWords [
        self assert: (#(0 -13 40 999 1000 2000021) collect: #asWords) equals: #('zero' 'negative thirteen' 'forty'
            'nine hundred ninety-nine' 'one thousand' 'two million, twenty-one').
        self should: [1e66 asWords] raise: DomainError
    ]
    testRomanNumeralsReadBack [
        -5 to: 4000 by: 7 do: [:each | self assert: each printStringRoman romanNumber equals: each].
        self should: ['IM' romanNumber] raise: InvalidArgument
    ]
    testNextPrimeAndBytes [
        self assert: (#(-4 2 13) collect: #nextPrime) equals: #(2 3 17).
        self assert: (258 asByteArrayOfSize: 3) equals: #[0 1 2].
        self assert: {1.5 asIEEE32BitWord. Float fromIEEE32Bit: 16rC0000000} equals: #(16r3FC00000 -2.0)
    ]
    testRangesOfBits [
        self assert: (2r1101 bitReverse: 5) equals: 2r10110.
        self should: [8 bitReverse: 3] raise: InvalidArgument.
        self assert: {2r1001 anyBitOfMagnitudeFrom: 2 to: 3. -2r1001 anyBitOfMagnitudeFrom: 2 to: 4}
            equals: #(false true)
    ]
    testPowersAroundTheSizeOfAWord [
        #(-2147483648 -3 -2 2 3 7 2097151 2097152 2147483647) do: [:base |
            (0 to: 70) inject: 1 into: [:power :exponent |
                self assert: (base raisedTo: exponent) is: power.
                power * base]]
    ]
    testLongIntegersAsBytes [
        #(0 39 41 100 50000) do: [:power | | number bytes |
            number := 3 raisedTo: power.
            bytes := number asByteArray.
            self assert: (Integer readFrom: bytes hex asUppercase base: 16) equals: number.
            self assert: bytes asInteger equals: number.
            self assert: (bytes copy unsignedAt: 1 put: number size: bytes size bigEndian: false; yourself)
                equals: bytes reversed]
    ]
]
