Behavior extend [
    allocationSites [
        "The lines that have made my instances, since ObjectMemory sampleAllocations."
        ^AllocationProfile take forClass: self
    ]
    instancesByPath [
        "My live instances, grouped by the way that they are held."
        ^Holdings ofInstancesOf: self
    ]
]
