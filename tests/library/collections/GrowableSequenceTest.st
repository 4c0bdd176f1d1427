TestCase subclass: GrowableSequenceTest [
    <comment: 'I compare the sequences that change size with an Array that is copied at each step.'>

    checkAgainstModel: sequence [
        | random model |
        random := Random seed: 7.
        model := #().
        1 to: 1500 do: [:step | | index |
            index := {1. model size + 1. random nextInteger: model size + 1} atRandom: random.
            (model isEmpty or: [(random nextInteger: 5) > (step // 250 \\ 2 + 2)])
                ifTrue: [
                    sequence add: step afterIndex: index - 1.
                    model := model copyReplaceFrom: index to: index - 1 with: {step}]
                ifFalse: [
                    index := index min: model size.
                    self assert: (sequence removeAt: index) equals: (model at: index).
                    model := model copyWithoutIndex: index].
            self assert: (sequence at: index ifAbsent: []) equals: (model at: index ifAbsent: []).
            self assert: sequence asArray equals: model]
    ]

    testOrderedCollectionAgainstModel [ self checkAgainstModel: OrderedCollection new ]
    testLinkedListAgainstModel [ self checkAgainstModel: LinkedList new ]
    testRuns [
        | sequence |
        sequence := #(3 6) asOrderedCollection.
        sequence addAllFirst: #(1 2); addAll: #(4 5) after: 3; add: 0 before: 1.
        self assert: sequence asArray equals: #(0 1 2 3 4 5 6).
        self assert: (sequence removeFirst: 2) equals: #(0 1); assert: (sequence removeLast: 2) equals: #(5 6).
        self should: [sequence removeFirst: 4] raise: SubscriptOutOfBounds.
        self assert: sequence trim capacity equals: 3; assert: sequence asArray equals: #(2 3 4)
    ]
    testAQueueStaysSmall [
        | queue |
        queue := OrderedCollection new: 0.
        1 to: 5000 do: [:each | queue addLast: each. each > 10 ifTrue: [queue removeFirst]].
        self assert: queue first equals: 4991; assert: queue capacity < 40
    ]
    testDoReachesElementsAddedMeanwhile [
        | work |
        work := OrderedCollection with: 1.
        work do: [:each | each < 50 ifTrue: [work add: each + 1]].
        self assert: work asArray equals: (1 to: 50) asArray
    ]
    testLinksAreTheirOwnElements [
        | link list |
        link := Link new.
        list := LinkedList with: 1 with: link with: 3.
        self assert: list second == link; assert: link nextLink value equals: 3.
        list copy; reversed; select: [:each | true].
        self assert: link nextLink == list lastLink.
        list remove: link.
        self assert: list asArray equals: #(1 3)
    ]
    testStack [
        | stack |
        stack := Stack new push: 1; push: 2; yourself.
        self assert: {stack top. stack pop. stack pop} equals: #(2 2 1).
        self should: [stack pop] raise: CollectionIsEmpty
    ]
    testRemovingManyAtOnceIsRemovingEachInTurn [
        | random |
        random := Random seed: 3.
        #(5 40 300) do: [:count | | sequence model unwanted absent |
            sequence := (1 to: 200) collect: [:each | random nextInteger: 50] as: OrderedCollection.
            unwanted := (1 to: count) collect: [:each | random nextInteger: 60].
            model := sequence copy.
            absent := Bag new.
            unwanted do: [:each | model remove: each ifAbsent: [absent add: each]].
            sequence removeAll: unwanted ifAbsent: [:each | absent remove: each].
            self assert: sequence equals: model; assertEmpty: absent].
        self should: [(1 to: 50) asOrderedCollection removeAll: (2 to: 51)] raise: NotFound.
        self assert: #(3 1 3 2 1) asOrderedCollection removeDuplicates asArray equals: #(3 1 2)
    ]
]
