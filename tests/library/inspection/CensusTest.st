HeapToolTestCase subclass: CensusTest [
    testTakenTwiceShowsNoDifference [
        | first second |
        first := HeapCensus take.
        second := HeapCensus take.
        self assert: (second - first) printString equals: 'No difference'
    ]
    testFindingsAreNotCountedAndKeepNothingAlive [
        | before findings weak |
        Held := Specimen left: Specimen new.
        weak := WeakArray with: Held left.
        findings := Array new: 5.
        before := HeapCensus take.
        findings
            at: 1 put: Held left pathFromRoots; at: 2 put: Held left referrers; at: 3 put: Specimen instancesByPath;
            at: 4 put: ObjectMemory largestRetainers; at: 5 put: (MemoryMonitor new sample; yourself).
        self assert: (HeapCensus take - before) printString equals: 'No difference'.
        Held := nil.
        ObjectMemory globalGarbageCollect.
        self assert: weak first isNil
    ]
    testGrowthAndRelease [
        | empty full |
        empty := HeapCensus take.
        Held := (1 to: 50) collect: [:each | Specimen new].
        full := HeapCensus take.
        self assert: (full instancesOf: Specimen) equals: 50; assert: (full bytesOf: #Specimen) equals: 1200.
        self assert: (full - empty) userClasses printString lines
            equals: #('Instances   Bytes  Class' '      +50  +1,200  Specimen' '      +50  +1,200  in all').
        Held := nil.
        self assert: ((HeapCensus take - full) released instancesOf: Specimen) equals: -50.
        self assert: (HeapCensus take - full) grown userClasses isEmpty
    ]
    testCountsWhatOnlyTheAskerHas [
        | mine |
        mine := Specimen left: Specimen new.
        self assert: (HeapCensus take instancesOf: Specimen) equals: 2
    ]
    testFilters [
        | census |
        census := HeapCensus take.
        self assert: ((census forClass: ArrayedCollection) classes includesAll: {Array. ByteArray}).
        self assert: ((census inCategory: #text) classes includes: String).
        self deny: ((census inCategory: #text) classes includes: Array).
        self should: [census instancesOf: 3] raise: InvalidArgument
    ]
    testAWidenedStringIsOneObject [
        Held := String new: 100.
        Held at: 1 put: (Character value: 8364).
        self assert: Held retainedObjects totalInstances equals: 1; assert: Held retainedSize equals: 112 + 408
    ]
    testWeaknessCountsAsForTheCollector [
        | table key |
        table := WeakIdentityKeyDictionary new.
        Held := {table. WeakArray with: Specimen new. key := Specimen new}.
        3 timesRepeat: [table at: key put: (key := Specimen new)].
        table at: (key := Specimen new) put: (Specimen left: key).
        key := nil.
        self assert: (HeapCensus take instancesOf: Specimen) equals: 4; assert: Specimen instanceCount equals: 4
    ]
    testMonitorNamesOnlySteadyGrowth [
        | monitor |
        monitor := MemoryMonitor new.
        Held := {OrderedCollection new: 20. nil}.
        1 to: 6 do: [:round |
            Held first add: Specimen new.
            Held at: 2 put: ((1 to: round \\ 2 * 5 + round) collect: [:each | each @ each]).
            monitor sample].
        self assert: monitor growingClasses equals: {Specimen}.
        self assert: (monitor growth instancesOf: Specimen) equals: 5
    ]
    testMonitorSamplesAtAnInterval [
        | monitor |
        monitor := MemoryMonitor every: 5 milliSeconds.
        [monitor samples size < 3] whileTrue: [(Delay forMilliseconds: 1) wait].
        monitor stop.
        self assert: (monitor growth instancesOf: Specimen) equals: 0
    ]
]
