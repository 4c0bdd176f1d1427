HeapToolTestCase subclass: PathTest [
    assert: aBlock isAt: text [
        "It takes a block: given the object, the frame of the test would hold it, and is not the one that asks."
        self assert: aBlock value pathFromRoots printString equals: 'HeapToolTestCase class.Held' , text
    ]

    testNamesVariablesElementsAndKeys [
        Held := OrderedCollection with: 1 with: 2
            with: (Dictionary new at: 'k' put: {0. Specimen left: Object new}; yourself).
        Held removeFirst.
        self assert: [(Held last at: 'k') last left]
            isAt: ' -> an OrderedCollection[2] -> a Dictionary[''k''] -> an Array[2] -> a Specimen.left'.
        Held := Dictionary new at: Specimen new put: (Set with: Specimen new); yourself.
        self assert: [Held keys first] isAt: ' -> a Dictionary key'.
        self assert: [Held anyOne anyOne] isAt: ' -> a Dictionary[a Specimen] -> a Set element'
    ]
    testIsShortestAndStrong [
        Held := Specimen left: (Specimen left: (Specimen left: Object new)).
        Held right: {WeakArray with: Held left left left}.
        self assert: [Held left left left] isAt: ' -> a Specimen.left (2 times) -> a Specimen.left'.
        Held right: Held left left.
        self assert: [Held left left left] isAt: ' -> a Specimen.right -> a Specimen.left'
    ]
    testTheAskerHoldsNothing [
        | mine |
        mine := Specimen new.
        self assert: mine pathFromRoots isNil; assert: mine referrers isEmpty; assert: 3 pathFromRoots isNil.
        {mine} do: [:each | self assert: each pathFromRoots isNil]
    ]
    blockOver: fixed [
        | shared |
        shared := 0.
        ^[:new | new ifNotNil: [shared := new]. {fixed. shared}]
    ]
    testNamesWhatABlockCaptures [
        Held := self blockOver: Specimen new.
        Held value: Specimen new.
        self assert: [(Held value: nil) first] isAt: ' -> [] in PathTest>>blockOver:.fixed'.
        self assert: [(Held value: nil) last] isAt: ' -> [] in PathTest>>blockOver:.shared'.
        self assert: (Held value: nil) last referrers asArray equals: {Held}
    ]
    keep: weak [
        | kept |
        weak at: 1 put: (kept := Specimen new).
        (Delay forSeconds: 100) wait.
        ^kept
    ]
    testNamesTheFrameOfAnotherProcess [
        | weak process |
        weak := WeakArray new: 1.
        process := [self keep: weak] forkAt: Processor userInterruptPriority named: 'keeper'.
        [self assert: weak first pathFromRoots printString equals: 'a Process ''keeper'' in PathTest>>keep:.kept'.
         self assert: weak first referrers asArray equals: {process}.
         self assert: (weak first pathFromRoots last freedIfCut instancesOf: Specimen) equals: 1]
            ensure: [process terminate]
    ]
    testADependentHangsOnItsModel [
        Held := Specimen new.
        Held addDependent: Specimen new.
        self assert: [Held dependents first] isAt: ' -> a Specimen.dependents -> an IdentitySet element'.
        self assert: (Held retainedObjects instancesOf: Specimen) equals: 2.
        Held release.
        self assert: (HeapCensus take instancesOf: Specimen) equals: 1
    ]
    testALongPathKeepsItsEnds [
        | last |
        Held := last := Specimen new.
        100 timesRepeat: [Held := Specimen left: {Held}].
        self assert: last pathFromRoots size equals: 50; assert: (last pathFromRoots at: 26) name equals: '152 more'
    ]
    testReferrers [
        | target |
        target := Specimen new.
        Held := {OrderedCollection with: target. Specimen left: target. {target}. WeakArray with: target}.
        Specimen left: target.
        self assert: target referrers asIdentitySet equals: (Held first: 3) asIdentitySet
    ]
    testGroupsInstancesByPath [
        | groups |
        Held := {(1 to: 5) asOrderedCollection collect: [:each | Specimen new]} -> nil.
        20 timesRepeat: [Held value: (Specimen left: Held value)].
        groups := Specimen instancesByPath.
        self assert: (groups collect: #instances) equals: #(20 5); assert: (groups collect: #bytes) equals: #(480 120).
        self assert: groups first path printString equals: 'HeapToolTestCase class.Held -> an Association.value'
    ]
]
