HeapToolTestCase subclass: RetentionTest [
    testWhatIsSharedIsNotRetained [
        Held := Specimen left: (Specimen left: Specimen new right: Specimen new).
        Held right: Held left right.
        self assert: Held left retainedSize equals: 48; assert: Held retainedSize equals: 96.
        self assert: 3 retainedSize equals: 0
    ]
    testCuttingCutsNothing [
        | shared |
        shared := Specimen left: Specimen new.
        Held := {OrderedCollection with: shared. Specimen left: shared}.
        self assert: (HeapCensus freedByCutting: {Held first -> shared}) isEmpty.
        self assert: (HeapCensus freedByCutting: {Held first -> shared. Held last -> shared}) totalBytes equals: 48.
        self assert: Held first first == shared; assert: Held last left == shared.
        self should: [HeapCensus freedByCutting: #(3)] raise: InvalidArgument
    ]
    testTheLargestRetainerIsWhereMemoryPilesUp [
        | largest |
        Held := Specimen left: (Specimen left: nil)
            -> ((1 to: 9) asOrderedCollection collect: [:each | ByteArray new: 50000]).
        largest := (ObjectMemory largestRetainers: 1) first.
        self assert: largest object == Held left value; assert: largest bytes equals: Held left value retainedSize.
        self assert: (largest census instancesOf: ByteArray) equals: 9
    ]

    graphOf: count edges: edges random: random [
        | nodes |
        nodes := (1 to: count) collect: [:each | Array new: edges + 300 + (random nextInt: 300)].
        nodes do: [:node |
            1 to: (random nextInt: edges) do: [:slot | node at: slot put: (nodes at: (random nextInt: count))]].
        ^nodes first
    ]
    testDominatorsAgreeWithTracing [
        | random checked |
        random := Random seed: 7.
        checked := 0.
        #(2 2 3 3 4) do: [:edges |
            Held := self graphOf: 60 edges: edges random: random.
            (ObjectMemory largestRetainers: 20) do: [:each |
                each path first name = 'HeapToolTestCase class.Held' ifTrue: [
                    checked := checked + 1.
                    self assert: each bytes equals: each object retainedSize]]].
        self assert: checked > 30
    ]
    testMoreReferencesThanOneBatchHolds [
        | parts |
        parts := (1 to: 6) collect: [:each | Specimen left: (ByteArray new: 100000 * each)].
        Held := parts collect: [:part | part right: ((1 to: 4) collect: [:each | Array new: 9000 withAll: part])].
        parts first right at: 1 put: parts last left.
        parts := nil.
        (ObjectMemory largestRetainers: 8) do: [:each | self assert: each bytes equals: each object retainedSize]
    ]
]
