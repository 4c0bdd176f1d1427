TestCase subclass: ChangeDuringEnumerationTest [
    | random serial |
    <comment: 'I change collections at random while enumerating them. Each element must be met once, while it is there,
or else CollectionChanged must be signaled.'>

    setUp [
        random := Random seed: 11.
        serial := 100
    ]
    newElement [ ^serial := serial + 1 ]

    check: aCollection by: selector changingWith: aBlock [
        "aBlock is given the current element, and answers the additions that must be reached."
        | due met |
        due := aCollection asArray asSet.
        met := Set new.
        aCollection perform: selector with: [:each |
            self assert: (aCollection includes: each); assert: (met addNewElement: each).
            met size < 60 ifTrue: [due addAll: (aBlock value: each)]].
        self assert: (aCollection allSatisfy: [:each | (met includes: each) or: [(due includes: each) not]])
    ]
    changeOnce: sequence at: current [
        | choice |
        choice := random nextInteger: 12.
        choice <= 2 ifTrue: [sequence remove: current ifAbsent: []].
        (choice <= 5 and: [choice > 2 and: [sequence notEmpty]]) ifTrue: [sequence remove: (sequence atRandom: random)].
        (choice between: 6 and: 8)
            ifTrue: [sequence add: self newElement afterIndex: (random between: 0 and: sequence size)].
        choice = 9 & random nextBoolean ifTrue: [sequence removeAll]
    ]
    sequencesDo: aBlock [
        40 timesRepeat: [{OrderedCollection. LinkedList} do: [:each | aBlock value: (each withAll: (1 to: 12))]]
    ]

    testSequencesForward [
        self sequencesDo: [:sequence |
            self check: sequence by: #do: changingWith: [:each |
                (sequence size min: (random between: 0 and: 2)) timesRepeat: [sequence removeFirst].
                self changeOnce: sequence at: each.
                (random between: 0 and: 2) timesRepeat: [sequence addFirst: self newElement].
                (1 to: (random between: 0 and: 3)) collect: [:index | sequence addLast: self newElement]]]
    ]
    testSequencesBackward [
        self sequencesDo: [:sequence |
            self check: sequence by: #reverseDo: changingWith: [:each |
                self changeOnce: sequence at: each.
                sequence addLast: self newElement.
                #()]]
    ]
    testIndicesBackward [
        self sequencesDo: [:sequence |
            sequence reverseWithIndexDo: [:each :index |
                self assert: (sequence at: index) equals: each.
                each even ifTrue: [sequence removeAt: index; removeFirst]].
            self assert: sequence asArray equals: #(5 7 9 11)]
    ]
    testSortedCollections [
        | sorted met |
        sorted := #(1 50) asSortedCollection.
        met := OrderedCollection new.
        sorted do: [:each | met add: each. each < 4 ifTrue: [sorted add: each + 1]].
        self assert: met asArray equals: #(1 2 3 4 50).
        self should: [sorted do: [:each | sorted sortBlock: [:a :b | a >= b]]] raise: CollectionChanged
    ]
    testSets [
        60 timesRepeat: [{Set. WeakSet} do: [:class | | set |
            set := class withAll: ((1 to: 70) , {nil} shuffledBy: random).
            self check: set by: #do: changingWith: [:each |
                (set size min: (#(0 1 2 3 60) atRandom: random)) timesRepeat: [set remove: (set atRandom: random)].
                random nextBoolean ifTrue: [set rehash].
                (random nextInteger: 40) = 1 ifTrue: [set removeAll].
                (1 to: (#(0 1 40) atRandom: random)) collect: [:index | set add: self newElement]]]]
    ]
    testWhatCannotBeFollowedIsAnError [
        {OrderedCollection. LinkedList} do: [:class | | fresh |
            fresh := [class withAll: (1 to: 8)].
            {[:all | all do: [:each | all remove: 3; remove: 5]].
                [:all | all do: [:each | all removeAllSuchThat: #even]].
                [:all | all removeAllSuchThat: [:each | all addFirst: 0. true]].
                [:all | all collect: [:each | all addFirst: each]].
                [:all | all inject: 0 into: [:sum :each | all add: all removeFirst]].
                [:all | all withIndexDo: [:each :index | all removeAt: index; add: each]].
                [:all | all with: (1 to: 8) collect: [:a :b | all addFirst: a]].
                [:all | all pairsDo: [:a :b | all addFirst: a]]}
                do: [:each | self should: [each value: fresh value] raise: CollectionChanged]].
        #(1 2 3) asHeap in: [:heap |
            self should: [heap do: [:each | heap add: heap removeFirst]] raise: CollectionChanged]
    ]
    testAddingAtTheEndLeavesIndicesAlone [
        | queue |
        queue := (1 to: 9) asOrderedCollection.
        queue removeFirst: 6.
        self assert: (queue collect: [:each | queue addAll: (1 to: 9). each]) asArray equals: #(7 8 9)
    ]
    testRunsAreReadAsTheyAreNow [
        | runs met |
        runs := RunArray new: 4 withAll: 0.
        met := OrderedCollection new.
        runs do: [:each | met add: each. runs at: 1 put: 7; at: 3 put: 9].
        self assert: met asArray equals: #(0 0 9 0)
    ]
]
