HeapToolTestCase subclass: AllocationSitesTest [
    setUp [ ObjectMemory sampleAllocationsEvery: 256 ]
    tearDown [ ObjectMemory stopSamplingAllocations. super tearDown ]

    kept [ ^Specimen new ]
    dropped [ ^Specimen new ]
    viaLibrary [ ^(ByteArray new: 92) copy ]
    work: count [
        | ring |
        Held := Array new: count.
        ring := Array new: 2.
        1 to: count do: [:index |
            Held at: index put: self kept.
            1 to: 3 do: [:each | ring at: 1 put: self dropped].
            ring at: 2 put: self viaLibrary]
    ]
    siteIn: selector of: aProfile [ ^(aProfile select: [:each | each method endsWith: '>>' , selector]) first ]
    assert: estimate isNear: bytes [
        self assert: (estimate - bytes) abs <= (bytes / 10) description: estimate printString
    ]

    testEstimatesEachLine [
        | profile kept |
        self work: 20000.
        profile := ObjectMemory allocationSites.
        kept := self siteIn: 'kept' of: profile.
        self assert: kept line equals: 'AllocationSitesTest.st:5'.
        self assert: kept className equals: 'Specimen'.
        self assert: kept bytes isNear: 20000 * 24.
        self assert: kept liveBytes isNear: 20000 * 24.
        self assert: (self siteIn: 'dropped' of: profile) bytes isNear: 60000 * 24.
        self assert: (self siteIn: 'dropped' of: profile) liveBytes equals: 0.
        self assert: (self siteIn: 'viaLibrary' of: profile) bytes isNear: 40000 * 104.
        self assert: (profile foldedStacks includesSubstring: 'AllocationSitesTest>>kept;')
    ]
    testFollowsObjectsThroughCollections [
        self work: 30000.
        ObjectMemory compactMemory.
        Held := Held first: 15000.
        [ObjectMemory collectStep] whileTrue.
        self assert: Specimen allocationSites liveBytes isNear: 15000 * 24
    ]
    testKeepsItsSumWhenThereAreTooManySamples [
        ObjectMemory sampleAllocationsEvery: 32.
        Held := (1 to: 40000) collect: [:each | self kept].
        self assert: Specimen allocationSites liveBytes isNear: 40000 * 24
    ]
    testCountsALargeObjectExactly [
        Held := WordArray new: 1000000.
        self assert: WordArray allocationSites first liveBytes equals: 4000016
    ]
    testShowsGrowth [
        | before |
        self work: 5000.
        before := Specimen allocationSites.
        Held := {Held. (1 to: 10000) collect: [:each | self kept]}.
        self assert: (Specimen allocationSites - before) liveBytes isNear: 10000 * 24
    ]
    testNamesTheOriginOfARetainer [
        self work: 30000.
        self assert: (ObjectMemory largestRetainers detect: [:each | each object == Held]) origin
            equals: 'AllocationSitesTest.st:5'
    ]
    testSaysWhenNothingIsSampled [
        ObjectMemory stopSamplingAllocations.
        self should: [Specimen allocationSites] raise: Error
    ]
]
