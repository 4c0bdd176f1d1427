Launcher extend [
    heapReport: paths [ ExitReports current reportHeapTo: paths first ]
    profile: paths [ ExitReports current profileTo: (paths at: 1 ifAbsent: []) ]
    profileAllocations: paths [ ExitReports current profileAllocationsTo: (paths at: 1 ifAbsent: []) ]
]
