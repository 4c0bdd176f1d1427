ObjectMemory extend [
    ObjectMemory class >> sampleAllocations [ self isSamplingAllocations ifFalse: [self sampleAllocationsEvery: 0] ]
    ObjectMemory class >> sampleAllocationsEvery: bytes [
        "Begins afresh, with one sample in so many bytes on average. For 0, with one in every tenth of a millisecond."
        <primitive: 'startSampling' error: why>
        ^self primitiveFailed: why
    ]
    ObjectMemory class >> stopSamplingAllocations [ <primitive: 'stopSampling'> ]
    ObjectMemory class >> isSamplingAllocations [ <primitive: 'isSampling'> ]
    ObjectMemory class >> allocationSites [ ^AllocationProfile take ]

    ObjectMemory class >> largestRetainers [ ^self largestRetainers: 10 ]
    ObjectMemory class >> largestRetainers: count [ ^Holdings largest: count ]
]
