Link subclass: CountedLink [
    <comment: 'I count each step along my chain, and each time that I am compared or hashed.'>
    Steps := 0.

    CountedLink class >> stepsIn: aBlock [ Steps := 0. aBlock value. ^Steps ]
    nextLink [ Steps := Steps + 1. ^super nextLink ]
    = other [ Steps := Steps + 1. ^self == other ]
    hash [ Steps := Steps + 1. ^self identityHash ]
    <= other [ ^true ]
]

Object subclass: CountedKey [
    | link |
    <comment: 'I count as a CountedLink does, but am no Link.'>

    initialize [ link := CountedLink new ]
    = other [ ^link = other or: [self == other] ]
    hash [ ^link hash ]
    <= other [ ^true ]
]

Object subclass: KeyWithoutHash [
    = other [ ^other class == self class ]
]

TestCase subclass: GrowthTest [
    <comment: 'I count the work of jobs that must be linear, and check that the quick ways give the right answers.'>

    keys [ ^(1 to: 400) collect: [:each | CountedKey new] ]
    assertLinear: aBlock [ self assert: (CountedLink stepsIn: aBlock) < (400 * 30) ]

    testSearchesForMany [
        | these those |
        these := self keys.
        those := self keys.
        {these. these asLinkedList. these asHeap. Dictionary newFromKeys: (1 to: 400) andValues: these} do: [:each |
            self assertLinear: [self deny: (each includesAny: those)].
            self assertLinear: [self assert: (each includesAll: these reversed)]].
        self assertLinear: [self assert: (these indexOfAnyOf: those) equals: 0].
        self assertLinear: [self assert: (these copyWithoutAll: those) equals: these].
        {OrderedCollection. LinkedList. Heap} do: [:class | | all |
            all := class withAll: these.
            self assertLinear: [all removeAllFoundIn: those , (these last: 300) reversed].
            self assert: all asSet equals: (these first: 100) asSet]
    ]
    testAnObjectWithoutItsOwnHashIsStillFound [
        {[KeyWithoutHash new]. [{KeyWithoutHash new}]. [1 -> KeyWithoutHash new]} do: [:maker | | these those |
            these := (1 to: 50) asOrderedCollection add: maker value; yourself.
            those := (51 to: 100) copyWith: maker value.
            self assert: (these includesAny: those); assert: (these copyWithoutAll: those) size equals: 50.
            self assert: (these removeAllFoundIn: those; size) equals: 50]
    ]
    testLinkedListIndices [
        {[:list | list groupByRuns: [:each | each]]. [:list | list reverseWithIndexDo: [:each :index | ]].
            [:list | list overlappingPairsCollect: [:a :b | a]]. [:list | list atAll: (1 to: 400) shuffled].
            [:list | [list isEmpty] whileFalse: [list removeLast]]. [:list | list do: [:each | list remove: each]].
            [:list | 1 to: 400 do: [:index | list add: index afterIndex: 2 * index - 1]]} do: [:job | | list |
            list := (1 to: 400) collect: [:each | CountedLink new] as: LinkedList.
            self assertLinear: [job value: list]]
    ]
    testSubsequences [
        | key random |
        key := CountedKey new.
        self assertLinear: [
            (Array new: 400 withAll: key) indexOfSubCollection: ((Array new: 200 withAll: key) copyWith: 0)].
        random := Random seed: 1.
        200 timesRepeat: [| unit text part starts |
            unit := '€' repeat: (#(1 30) atRandom: random).
            text := '' join: ((1 to: 30) collect: [:each | {unit. 'a'} atRandom: random]).
            part := '' join: ((1 to: 4) collect: [:each | {unit. 'a'} atRandom: random]).
            starts := text keys select: [:index | text includesSubstring: part at: index].
            self assert: ((text allRangesOfSubstring: part) collect: #first) asArray equals: starts.
            self assert: (text asArray indexOfSubCollection: part) equals: (starts at: 1 ifAbsent: [0]).
            self assert: (text findString: part) equals: (starts at: 1 ifAbsent: [0]).
            self assert: (text findLastOccurrenceOfString: part startingAt: 1) equals: (starts atLast: 1 ifAbsent: [0])]
    ]
    testOrderedDictionaryIndicesAmongGaps [
        | random model table |
        random := Random seed: 2.
        model := self keys asOrderedCollection.
        table := OrderedDictionary newFromKeys: model andValues: model.
        self assertLinear: [[model isEmpty] whileFalse: [| index |
            index := {1. model size. random nextInteger: model size} atRandom: random.
            self assert: (table keyAtIndex: index) == (model at: index).
            self assert: (table indexOfKey: (model at: index)) equals: index.
            table removeKey: (model removeAt: index).
            (random nextInteger: 4) = 1 ifTrue: [table at: (model add: CountedKey new) put: 0]]]
    ]
    testASetGivesBackItsRoom [
        | set |
        set := (1 to: 5000) asSet.
        set removeAll: (2 to: 4999).
        self assert: set capacity < 100
    ]
    testBagsDrawByCountWithoutListingTheirElements [
        | random bag drawn |
        random := Random seed: 4.
        bag := Bag new add: #common withOccurrences: 3e20; add: #rare withOccurrences: 1e20; yourself.
        self assert: (((1 to: 1000) count: [:each | (bag atRandom: random) == #rare]) between: 200 and: 300).
        bag := ((1 to: 600) collect: [:each | each \\ 250]) asBag.
        drawn := Bag new.
        [bag isEmpty] whileFalse: [
            drawn add: (bag remove: (bag atRandom: random)).
            drawn size \\ 7 = 0 ifTrue: [bag add: nil]].
        self assert: (drawn occurrencesOf: 1) equals: 3; assert: drawn size equals: 699
    ]
]
