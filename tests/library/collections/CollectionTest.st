TestCase subclass: CollectionTest [
    <comment: 'I check that the protocol of Collection means the same in every kind.'>

    growableClasses [
        ^{OrderedCollection. SortedCollection. LinkedList. Stack. Heap. Set. IdentitySet.
            PluggableSet. Bag. IdentityBag}
    ]
    samplesDo: aBlock [
        self growableClasses , {Array. ByteArray. DoubleByteArray. WordArray. DoubleWordArray. IntegerArray}
            do: [:each | aBlock value: (each with: 3 with: 1 with: 4 with: 2)].
        aBlock value: (1 to: 4).
        aBlock value: (Dictionary newFromPairs: #(a 3 b 1 c 4 d 2)).
        aBlock value: (Array2D rows: 2 columns: 2 contents: #(3 1 4 2))
    ]
    assert: aCollection holds: sortedArray [ self assert: aCollection asArray sorted equals: sortedArray ]

    testTesting [
        self samplesDo: [:sample |
            self assert: sample size equals: 4.
            self assert: (sample includes: 4); deny: (sample includes: 5); deny: (sample includes: nil).
            self assert: (sample includesAll: #(1 2)); deny: (sample includesAny: #(0 300 -1)).
            self assert: (sample allSatisfy: [:each | each > 0]); assert: (sample noneSatisfy: [:each | each > 4]).
            self assert: (sample occurrencesOf: 2) equals: 1.
            self assert: (sample ifEmpty: [0] ifNotEmpty: [:all | all size]) equals: 4]
    ]
    testEnumerating [
        self samplesDo: [:sample |
            self assert: (sample collect: [:each | each * 2]) holds: #(2 4 6 8).
            self assert: (sample select: [:each | each even]) holds: #(2 4).
            self assert: (sample reject: [:each | each even]) holds: #(1 3).
            self assert: (sample flatCollect: [:each | {each + 4. each}]) holds: #(1 2 3 4 5 6 7 8).
            self assert: ((sample groupedBy: [:each | each odd]) at: true) holds: #(1 3).
            self assert: (sample detect: [:each | each > 3]) equals: 4.
            self assert: (sample detectMax: [:each | each negated]) equals: 1.
            self assert: (sample inject: 0 into: [:sum :each | sum + each]) equals: 10.
            self should: [sample detect: [:each | each > 4]] raise: NotFound]
    ]
    testStatistics [
        self samplesDo: [:sample |
            self assert: {sample sum. sample min. sample max. sample average. sample median}
                equals: {10. 1. 4. 5/2. 5/2}]
    ]
    testCopiesAreEqualAndHashAlike [
        self samplesDo: [:sample |
            self assert: sample copy equals: sample; assert: sample copy hash equals: sample hash.
            self deny: sample = (sample copyWithout: 4); deny: sample = nil]
    ]
    testConverting [
        self samplesDo: [:sample |
            #(asArray asOrderedCollection asSet asBag asSortedCollection asByteArray asLinkedList sorted)
                do: [:each | self assert: (sample perform: each) holds: #(1 2 3 4)]]
    ]
    testAddingAndRemoving [
        self growableClasses do: [:class | | sample copy |
            sample := class withAll: #(1 2 3).
            copy := sample copy.
            self assert: (sample add: 4) equals: 4; assert: (sample remove: 1) equals: 1.
            self should: [sample remove: 1] raise: NotFound.
            sample removeAllSuchThat: [:each | each odd].
            self assert: sample holds: #(2 4); assert: copy holds: #(1 2 3).
            self assert: (sample copyWith: 5) holds: #(2 4 5); assert: sample , #(7) holds: #(2 4 7).
            sample addAll: sample; removeAll: sample.
            self assert: sample isEmpty; assert: copy removeAll isEmpty.
            self should: [sample anyOne] raise: CollectionIsEmpty; should: [sample max] raise: CollectionIsEmpty]
    ]
    testSetOperations [
        self assert: (#(1 2 2 3) union: #(3 4)) equals: #(1 2 3 4).
        self assert: (#(1 2 2 3) intersection: #(3 2 9)) equals: #(2 3).
        self assert: (#(1 1 2 3) difference: #(2)) equals: #(1 1 3).
        self assert: #(1 2) asSet | #(2 3) equals: #(3 2 1) asSet.
        self assert: #(1 2) asSet + #(3) - #(1) equals: #(2 3) asSet.
        self assert: (#(1 2) symmetricDifference: #(2 3)) equals: #(1 3).
        self assert: 'banana' withoutDuplicates equals: 'ban'
    ]
    testArithmetic [
        self assert: #(1 2) + #(10 20) * 2 equals: #(22 44).
        self assert: 10 - #(1 2) equals: #(9 8).
        self assert: #() sum equals: 0; assert: {1 @ 2. 3 @ 4} sum equals: 4 @ 6.
        self should: [#(1 2) + #(1)] raise: SizeMismatch
    ]
    testFlattening [ self assert: #(1 (2 ('ab')) () 3) flattened equals: #(1 2 'ab' 3) ]
    testBagCounts [
        | bag |
        bag := 'abbccc' asBag.
        bag remove: $a; add: $z withOccurrences: 0.
        self assert: bag sortedCounts equals: {3 -> $c. 2 -> $b}; assert: bag size equals: 5; deny: (bag includes: $z)
    ]
    testPrintingACycleEnds [
        | array table |
        array := Array new: 2.
        table := Dictionary with: #a -> array.
        array at: 1 put: array; at: 2 put: table.
        self assert: array printString equals: '#(#(...) a Dictionary(#a->#(...)))'
    ]
    testPrintingTheSameElementTwiceIsNoCycle [
        self assert: (Array new: 2 withAll: #(1)) printString equals: '#(#(1) #(1))'
    ]
    testStoring [
        {{1. 'a'. 2 -> nil}. #[1]. #(1 2) asSet. (1 to: 9 by: 2). Dictionary with: 1 -> 2. #(1) asOrderedCollection}
            do: [:each | self assert: (Smalltalk evaluate: each storeString) equals: each]
    ]
    testArithmeticAsksItsArgumentToAdapt [
        self assert: (2 adaptToCollection: #(4 6) andSend: #/) equals: #(2 3).
        self assert: #(4 6) - #(1 2) equals: #(3 4).
        self assert: (#(1 2) ** 2 roundUpTo: 3) equals: #(3 6).
        self should: [#(1) + #(1) asSet] raise: InvalidArgument
    ]
    testAssociationsStandForADictionary [
        | sum |
        sum := 0.
        {1 -> 2. 3 -> 4} associationsDo: [:each | sum := sum + each value].
        self assert: sum equals: 6
    ]
    testAChangedKeyMakesASetUnhealthy [
        | key set |
        set := Set with: (key := Array with: 1) with: nil.
        self assert: set isHealthy.
        key at: 1 put: 2.
        self deny: set isHealthy.
        self assert: set rehash isHealthy
    ]
    testUUIDs [
        | uuid |
        uuid := UUID new.
        self assert: (uuid printString matchesRegex: '\w{8}-\w{4}-4\w{3}-[89ab]\w{3}-\w{12}').
        self assert: (UUID fromString: uuid asString asUppercase) equals: uuid.
        self deny: UUID new equals: uuid.
        self assert: UUID nilUUID isNilUUID & (UUID nilUUID < uuid).
        self should: [UUID fromString: '12'] raise: InvalidArgument
    ]
    testASubclassMayDefineOneMessageByItsSynonym [
        | class |
        class := Dictionary newAnonymousSubclass.
        class class compile: 'withAll: pairs ^self newFrom: pairs'.
        class compile: 'do: aBlock self valuesDo: [:each | aBlock value: each * 2]'.
        self assert: (class withAll: {1 -> 2}) sum equals: 4
    ]
    testManyAreRemovedOrSoughtAtOnce [
        | numbers list heap |
        numbers := (1 to: 30000) asArray.
        list := numbers asLinkedList removeAllSuchThat: #even.
        self assert: list asArray equals: (1 to: 30000 by: 2) asArray; assert: list lastLink value equals: 29999.
        heap := numbers reversed asHeap removeAllSuchThat: #odd.
        self assert: {heap size. heap removeFirst. heap removeFirst} equals: #(15000 2 4).
        self assert: (numbers includesAll: numbers reversed); deny: (numbers includesAll: numbers + 1)
    ]
    testAHashedCollectionDrawsEachOfItsElements [
        | set random |
        random := Random seed: 1.
        set := (1 to: 1000) asSet removeAll: (2 to: 999); add: nil; yourself.
        self assert: ((1 to: 100) collect: [:each | set atRandom: random]) asSet equals: #(1 1000 nil) asSet.
        {Dictionary. WeakKeyDictionary. WeakValueDictionary} do: [:class | | table |
            table := class newFrom: {1 -> 10. 2 -> 20}.
            self assert: ((1 to: 50) collect: [:each | table atRandom: random]) asSet equals: #(10 20) asSet].
        self should: [Set new atRandom] raise: CollectionIsEmpty
    ]
    testRunningTotals [
        self assert: #(1 2 3) cumulativeSum equals: #(1 3 6); assert: #() cumulativeSum equals: #().
        self assert: 'abaa' asBag cumulativeCounts equals: {75 -> $a. 100 -> $b}
    ]
    testWhatIsNoCollectionIsNamed [
        {['a' , 3]. ['a' copyReplaceAll: 'a' with: 3]. [String new writeStream nextPutAll: 3]. [stdout nextPutAll: 3]}
            do: [:each | self should: each raise: InvalidArgument
                whoseDescriptionIncludes: 'needs a collection, not 3' description: each printString]
    ]
]
