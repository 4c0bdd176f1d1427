TestCase subclass: SequenceTest [
    <comment: 'I check the protocol of SequenceableCollection in each kind.'>

    writableDo: aBlock [
        {Array. ByteArray. WordArray. IntegerArray. FloatArray. Float64Array. OrderedCollection. LinkedList}
            do: [:each | aBlock value: (each withAll: #(1 2 3 4 5))]
    ]
    samplesDo: aBlock [
        self writableDo: aBlock.
        aBlock value: (1 to: 5); value: (5 to: 1 by: -1) asSortedCollection
    ]
    assert: aSequence is: anArray [ self assert: aSequence asArray equals: anArray ]

    testAccessing [
        self samplesDo: [:sample |
            self assert: {sample first. sample middle. sample last. sample atWrap: 0. sample after: 2}
                equals: #(1 3 5 5 3).
            self assert: (sample at: 6 ifAbsent: [#none]) equals: #none.
            self should: [sample at: 0] raise: SubscriptOutOfBounds; should: [sample at: 6] raise: SubscriptOutOfBounds]
    ]
    testSearching [
        self samplesDo: [:sample |
            self assert: {sample indexOf: 3. sample indexOf: 3.0. sample indexOf: 3 startingAt: 4} equals: #(3 3 0).
            self assert: (sample indexOf: 259) equals: 0; assert: (sample findLast: [:each | each < 3]) equals: 2.
            self assert: (sample indexOfSubCollection: #(4 5)) equals: 4.
            self assert: (sample findBinaryIndex: [:each | 4 - each]) equals: 4.
            self assert: (sample beginsWith: #(1 2)); assert: (sample endsWith: #()); deny: (sample endsWith: #(4))]
    ]
    testCopying [
        self samplesDo: [:sample |
            self assert: (sample copyFrom: 2 to: 3) is: #(2 3); assert: (sample copyFrom: 6 to: 5) is: #().
            self assert: (sample copyUpTo: 3) is: #(1 2); assert: (sample copyAfter: 3) is: #(4 5).
            self assert: sample reversed is: #(5 4 3 2 1); assert: sample , #(6) is: #(1 2 3 4 5 6).
            self assert: (sample copyReplaceFrom: 2 to: 4 with: #(9)) is: #(1 9 5).
            self assert: (sample copyReplaceFrom: 6 to: 5 with: #(9)) is: #(1 2 3 4 5 9).
            self assert: (sample copyReplaceAll: #(2 3) with: #(2 2 2)) is: #(1 2 2 2 4 5).
            self assert: (sample forceTo: 6 paddingWith: 7) is: #(1 2 3 4 5 7).
            self assert: sample shuffled sort is: #(1 2 3 4 5).
            self should: [sample last: -1] raise: InvalidArgument.
            self should: [sample first: 6] raise: SubscriptOutOfBounds]
    ]
    testEnumerating [
        self samplesDo: [:sample |
            self assert: (sample with: #(1 1 1 1 1) collect: [:a :b | a - b]) is: #(0 1 2 3 4).
            self assert: (sample withIndexCollect: [:each :index | each * index]) is: #(1 4 9 16 25).
            self assert: (sample pairsCollect: [:a :b | a + b]) is: #(3 7).
            self assert: (sample overlappingPairsCollect: [:a :b | a + b]) is: #(3 5 7 9).
            self assert: (sample reduceRight: [:a :b | a - b]) equals: 3.
            self should: [sample with: #(1) do: [:a :b | ]] raise: SizeMismatch]
    ]
    testOverlappingReplacement [
        self writableDo: [:sample | self assert: (sample replaceFrom: 2 to: 5 with: sample startingAt: 1)
            is: #(1 1 2 3 4)].
        self writableDo: [:sample | self assert: (sample replaceFrom: 1 to: 4 with: sample startingAt: 2)
            is: #(2 3 4 5 5)]
    ]
    testARefusedChangeChangesNothing [
        self writableDo: [:sample |
            self should: [sample replaceFrom: 4 to: 6 with: #(0 0 0) startingAt: 1] raise: SubscriptOutOfBounds.
            self should: [sample replaceFrom: 1 to: 3 with: #(0 0 0) startingAt: 2] raise: SubscriptOutOfBounds.
            self should: [sample from: 2 to: 6 put: 0] raise: SubscriptOutOfBounds.
            sample from: 2 to: 3 put: 9.
            self assert: sample is: #(1 9 9 4 5)]
    ]
    testLiteralsAndSymbolsAreReadOnly [
        {#(2 1). #[2 1]. 'ba'. #ba} do: [:each |
            self should: [each atAllPut: each last] raise: Error; should: [each sort] raise: Error.
            self should: [each replaceFrom: 1 to: 1 with: each startingAt: 2] raise: Error.
            self assert: each first > each last]
    ]
    testCopyingBetweenWidthsOfText [
        self assert: ('abc' copy replaceFrom: 2 to: 3 with: 'λμ') equals: 'aλμ'.
        self assert: ('λμν' copy replaceFrom: 2 to: 3 with: 'ab') equals: 'λab'.
        self assert: ('abc' copy replaceFrom: 1 to: 1 with: 'λx' startingAt: 2) equals: 'xbc'.
        self assert: (String new: 2 withAll: $λ) equals: 'λλ'; assert: ('aλ' indexOf: $λ) equals: 2.
        self assert: ('a»' indexOf: $λ) equals: 0
    ]
    testCopyingBetweenEncodings [
        self assert: #(-1 2) asIntegerArray asFloatArray is: #(-1.0 2.0).
        self assert: (DoubleWordArray with: (2 raisedTo: 64) - 1) first equals: (2 raisedTo: 64) - 1.
        self should: [#(-1) asIntegerArray asWordArray] raise: Error; should: [#(256) asByteArray] raise: Error.
        self should: [Float64Array with: 'a'] raise: InvalidArgument.
        self deny: (FloatArray with: 0.1) first = 0.1; assert: (Float64Array with: 0.1) first equals: 0.1
    ]
    testReversingInPlace [ self writableDo: [:sample | self assert: sample reverseInPlace is: #(5 4 3 2 1)] ]
    testConcatenatingANonCollection [ self should: ['a' , 1] raise: InvalidArgument ]
    testSelectingMany [ self assert: ((1 to: 9000) select: [:each | each even]) is: (2 to: 9000 by: 2) asArray ]
    testSplitting [
        self assert: (#(1 0 0 2) splitOn: 0) is: #((1) () (2)).
        self assert: ('a--b--' splitOn: '--') is: #('a' 'b' '').
        self assert: ('a1b' splitOn: [:each | each isDigit]) is: #('a' 'b').
        self assert: (#(1 2 4 5) piecesCutWhere: [:a :b | b - a > 1]) is: #((1 2) (4 5))
    ]
    testJoining [
        self assert: (', ' join: #('a' 1 $c)) equals: 'a, 1, c'; assert: (#('a' 'b') joinUsing: $-) equals: 'a-b'.
        self assert: (#(0) join: #((1 2) 3)) equals: #(1 2 0 3); assert: (',' join: #()) equals: ''.
        self assert: #(1 2 3) asCommaStringAnd equals: '1, 2 and 3'
    ]
    testCombinatorics [
        | seen |
        seen := Set new.
        'abcd' permutationsDo: [:each | seen add: each copy].
        self assert: seen size equals: 24.
        self assert: (1 to: 3) combinations equals: #((1) (2) (3) (1 2) (1 3) (2 3) (1 2 3))
    ]
    testIntervals [
        self assert: (1 to: 3) equals: #(1 2 3); assert: (1 to: 3) hash equals: #(1 2 3) hash.
        self assert: (10 to: 1 by: -4) is: #(10 6 2); assert: (1 to: 0) isEmpty.
        self assert: (0 to: 1 by: 0.1) size equals: 11; assert: ((1 to: 1e30 by: 2) includes: 1e29 + 1).
        self should: [1 to: 2 by: 0] raise: InvalidArgument
    ]
    testBytes [
        self assert: #[1 171] hex equals: '01ab'; assert: (ByteArray readHexFrom: '01aB') equals: #[1 171].
        self assert: ((ByteArray new: 2) unsignedShortAt: 1 put: 258 bigEndian: false; yourself) equals: #[2 1].
        self assert: (#[1 2] unsignedShortAt: 1 bigEndian: true) equals: 258
    ]
    testChecksums [
        self assert: (CRC crc16FromCollection: '123456789') equals: 16rBB3D.
        self assert: (CRC crc32FromCollection: '123456789') equals: 16rCBF43926
    ]
    testTables [
        | table |
        table := Array2D rows: 2 columns: 3 tabulate: [:row :column | row * 10 + column].
        self assert: (table atRow: 2) equals: #(21 22 23); assert: (table transposed atRow: 3) equals: #(13 23).
        self assert: table +* (Array2D identity: 3) equals: table.
        self should: [table at: 1 at: 4] raise: SubscriptOutOfBounds
    ]
    testJoiningZippingAndRuns [
        self assert: #('ab' 'c') join equals: 'abc'; assert: #((1) (2 3)) join equals: #(1 2 3).
        self assert: (#(1 2) with: 'ab') equals: #((1 $a) (2 $b)).
        self assert: (#(1 3 2 4 5) groupByRuns: #even) equals: #((1 3) (2 4) (5)).
        self assert: ('a=b=c' splitOnFirst: $=) equals: #('a' 'b=c').
        self assert: (#(5 6) keysAndValuesCollect: [:index :each | each - index]) equals: #(4 4).
        self assert: (#('ccc' 'a' 'bb') sortedAs: #size) equals: #('a' 'bb' 'ccc').
        self assert: (#('a' 'bbb') average: #size) equals: 2; assert: (#() averageIfEmpty: [0]) equals: 0.
        self assert: (#(1 2 3) includesSubCollection: #(2 3)); deny: (#(1 2 3) includesSubCollection: #(1 3)).
        self assert: ((9 to: 1 by: -2) rangeIncludes: 4); deny: ((1 to: 0) rangeIncludes: 1)
    ]
    testBinarySearchTellsWhereTheGapIs [
        self assert: (#(1 3 5) findBinary: [:each | 4 - each] ifNone: [:a :b | {a. b}]) equals: #(3 5).
        self assert: (#(1 3 5) findBinary: [:each | 0 - each] ifNone: [:a :b | {a. b}]) equals: #(nil 1).
        self assert: (#(1 3 5) findBinaryIndex: [:each | 5 - each] do: #negated ifNone: []) equals: -3
    ]
    testRotatingAndComparingLoosely [
        self assert: {'abcd' rotate: 1. 'abcd' rotate: -5. '' rotate: 1} equals: #('dabc' 'bcda' '').
        self assert: #(1 (2.00001)) closeTo: #(1 (2)).
        self deny: #(1 2) closeTo: #(1 3).
        self deny: #(1 2) closeTo: #(1)
    ]
    testARunArrayAgreesWithAnArray [
        | random array runs |
        random := Random seed: 1.
        runs := (array := Array new: 12 withAll: 1) asRunArray.
        300 timesRepeat: [| index |
            index := random nextInteger: 12.
            runs at: index put: (array at: index put: (random nextInteger: 2)).
            self assert: runs asArray equals: array.
            self assert: runs runs equals: ((array groupByRuns: #yourself) collect: #size)].
        self assert: (RunArray runs: #(2 0 1) values: 'aba') values equals: #($a).
        self should: [runs at: 13] raise: SubscriptOutOfBounds
    ]
    testEveryWordOfALength [
        self assert: (Array streamContents: [:out |
            'ab' asDigitsToPower: 2 do: [:each | out nextPut: (each as: String)]])
            equals: #('aa' 'ab' 'ba' 'bb').
        self assert: ('a<<b' splitBy: '<') equals: #('a' '' 'b')
    ]
    testPartsAndTriples [
        | sums |
        self assert: (#(1 2 3 4) collect: #negated from: 2 to: 3) equals: #(-2 -3).
        self assert: (#(1 2 3 2) lastIndexOfAnyOf: #(1 2) startingAt: 3 ifAbsent: []) equals: 2.
        self assert: (#(1 2) indexOfSubCollection: #(2 1) ifAbsent: [#none]) equals: #none.
        self assert: (String join: #('a' 'b') separatedBy: ', ') equals: 'a, b'.
        sums := OrderedCollection new.
        #(1 2) with: #(10 20) with: #(100 200) do: [:a :b :c | sums add: a + b + c].
        self assert: sums asArray equals: #(111 222)
    ]
]
