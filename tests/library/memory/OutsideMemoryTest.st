Object subclass: OutsideOwner [
    | peer |
    peer: anObject [ peer := anObject ]
]

TestCase subclass: OutsideMemoryTest [
    owning: bytes [ ^OutsideOwner new outsideBytes: bytes ]
    total [
        ObjectMemory globalGarbageCollect.
        Processor finalizeCycle.
        ^ObjectMemory current outsideBytes
    ]

    testBytesCountUntilTheirOwnerDies [
        | before owners |
        before := self total.
        owners := (1 to: 20000) asArray collect: [:each | self owning: 10].
        owners first outsideBytes: 110.
        self assert: owners first outsideBytes equals: 110; assert: self total - before equals: 200100.
        owners := owners first: 2.
        self assert: self total - before equals: 120.
        owners do: [:each | each outsideBytes: 0].
        self assert: self total equals: before
    ]
    testWhatCannotBeDeclared [
        {-1. 0.5. nil} do: [:each | self should: [self owning: each] raise: InvalidArgument].
        self should: [3 outsideBytes: 1] raise: ModificationForbidden
    ]
    testOwnersThatDieOldAreCollectedInTime [
        | before recent most |
        before := self total.
        recent := Array new: 50.
        most := 0.
        1 to: 3000 do: [:index |
            recent at: index \\ 50 + 1 put: (self owning: 1 << 20).
            index \\ 10 = 0 ifTrue: [ObjectMemory scavenge].
            most := most max: MemoryStatistics new outsideBytes - before].
        self assert: most < (200 << 20)
    ]
    testTheCensusHasThoseOfTheLiving [
        | before outer census |
        before := HeapCensus take.
        outer := (self owning: 1000) peer: (self owning: 200).
        self owning: 30.
        census := (HeapCensus take - before) forClass: OutsideOwner.
        self assert: (census outsideBytesOf: OutsideOwner) equals: 1200.
        self assert: (census printString lines first: 2) asArray
            equals: #('Instances  Bytes  Outside  Class' '       +2    +32   +1,200  OutsideOwner').
        self assert: (HeapCensus retainedBy: outer) totalOutsideBytes equals: 1200.
        self assert: (HeapCensus freedByCutting: {outer -> (outer instVarAt: 1)}) totalOutsideBytes equals: 200
    ]
]
