TestCase subclass: SortingTest [
    <comment: 'I check sorting, sort functions, SortedCollection and Heap.'>

    recordsDo: aBlock [
        "Associations with few distinct keys, and the same in stable order."
        | random |
        random := Random seed: 11.
        (0 to: 12) , #(100 333) do: [:size | | records |
            records := (1 to: size) collect: [:index | (random nextInteger: 5) -> index].
            aBlock value: records value: ((1 to: 5) gather: [:key | records select: [:each | each key = key]])]
    ]
    sortBlocks [ ^{[:a :b | a key <= b key]. [:a :b | a key < b key]. #key ascending} ]

    testSortingIsStable [
        self recordsDo: [:records :expected |
            self sortBlocks do: [:block |
                self assert: (records sorted: block) equals: expected; assert: (expected isSortedBy: block).
                self assert: (records asOrderedCollection sort: block) asArray equals: expected]]
    ]
    testSortedCollectionIsStable [
        self recordsDo: [:records :expected |
            self sortBlocks do: [:block | | sorted |
                sorted := SortedCollection sortBlock: block.
                records do: [:each | sorted add: each].
                self assert: sorted asArray equals: expected.
                self assert: (records asSortedCollection: block) asArray equals: expected]]
    ]
    testComparisonsAreFew [
        {(1 to: 1024). (1024 to: 1 by: -1). Array new: 1024 withAll: 1} do: [:input | | count |
            count := 0.
            input sorted: [:a :b | count := count + 1. a <= b].
            self assert: count <= 10240]
    ]
    testAFailedSortLosesNothing [
        | array |
        array := {3. 2. 1. nil}.
        self should: [array sort] raise: Error; assert: array equals: #(3 2 1 nil)
    ]
    testSortFunctions [
        self assert: (#('b' 'cc' 'a' 'aa') sorted: #size descending , #yourself ascending) equals: #('aa' 'cc' 'a' 'b').
        self assert: (#(1 3 2) sorted: [:a :b | a - b] descending) equals: #(3 2 1).
        self assert: (#(1 3 2) sorted: [:a :b | a < b] ascending) equals: #(1 2 3)
    ]
    testCopiesKeepTheSortBlock [
        | sorted |
        sorted := #(1 3 5) asSortedCollection: [:a :b | a > b].
        self assert: ((sorted select: [:each | each > 1]) copyWith: 4) asArray equals: #(5 4 3).
        self assert: (sorted allButFirst , #(2)) asArray equals: #(3 2 1).
        self assert: (sorted collect: [:each | each \\ 5]) equals: #(0 3 1) asOrderedCollection.
        self should: [sorted addFirst: 0] raise: Error; should: [sorted at: 1 put: 0] raise: Error
    ]
    testHeapAgainstSortedCollection [
        | random heap model |
        random := Random seed: 5.
        heap := Heap sortBlock: [:a :b | a > b].
        model := SortedCollection sortBlock: [:a :b | a > b].
        2000 timesRepeat: [| number |
            number := random nextInteger: 200.
            model add: (heap add: number).
            number even ifTrue: [self assert: heap removeFirst equals: model removeFirst].
            number := random nextInteger: 200.
            self assert: (heap remove: number ifAbsent: []) equals: (model remove: number ifAbsent: [])].
        heap sortBlock: [:a :b | a <= b].
        model reverseDo: [:each | self assert: heap removeFirst equals: each].
        self should: [heap removeFirst] raise: CollectionIsEmpty
    ]
    testNilSortsWhereItIsAskedTo [
        self assert: (#(2 nil 1) sorted: #yourself ascending undefinedFirst) equals: #(nil 1 2).
        self assert: (#((1) (nil) (2)) sorted: #first descending undefinedLast) equals: #((2) (1) (nil))
    ]
    testALongRunOfAdditionsIsSortedWhenRead [
        | random pairs expected filled |
        random := Random seed: 7.
        pairs := (1 to: 4000) collect: [:index | (random nextInteger: 500) -> index].
        expected := pairs sorted: [:a :b | a key < b key].
        filled := SortedCollection sortBlock: [:a :b | a key < b key].
        pairs do: [:each | filled add: each].
        self should: [filled add: nil] raise: Error; assert: filled size equals: 4000.
        {#asArray. #first. #last. #removeFirst. #removeLast. #printString. #reversed. [:it | it removeAt: 9].
         [:it | it removeFirst: 3]. [:it | (it copyFrom: 5 to: 9) asArray]. [:it | it indexOf: pairs last].
         [:it | (it select: [:each | each key odd]) asArray]. [:it | it removeAllSuchThat: [:each | each key odd]]}
            do: [:read |
                self assert: (read value: filled copy)
                    equals: (read value: (filled copyEmpty addAll: pairs; yourself))].
        self assert: filled asArray equals: expected
    ]
    testManyAdditionsInAnyOrder [
        | sorted |
        sorted := SortedCollection new.
        1 to: 50000 do: [:index | sorted add: index * 7919 \\ 50000].
        self assert: sorted asArray equals: (0 to: 49999) asArray
    ]
    testASortBlockMustAnswerABoolean [ self should: [#(2 1) sorted: [:a :b | a - b]] raise: NonBooleanReceiver ]
]
