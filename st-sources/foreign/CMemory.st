Object subclass: CMemory [
    | run array start origin kept |
    <comment: 'I am what all the CPointers into one block share: whether it is still there, and the other blocks that
pointers in it lead to, which I keep alive.'>

    CMemory class [
        "Private"
        allocate: bytes for: aType [
            (self tryAllocating: bytes for: aType) ifNotNil: [:pointer | ^pointer].
            ObjectMemory globalGarbageCollect.
            Processor finalizeCycle.
            ^(self tryAllocating: bytes for: aType)
                ifNil: [(OutOfMemory new bytes: bytes) signal: 'malloc has refused ' , bytes printString , ' bytes']
        ]
        tryAllocating: bytes for: aType [
            <atomic>
            | pointer |
            pointer := (self primitiveAllocate: bytes for: aType) ifNil: [^nil].
            OutsideMemory of: pointer memory bytes: bytes release: (self actionFreeing: pointer address).
            ^pointer
        ]
        actionFreeing: address [ ^[:frees | self deallocate: address freeing: frees] ]
        primitiveAllocate: bytes for: aType [ <primitive: 'cAllocate'> ^nil ]
        deallocate: address freeing: aBoolean [ <primitive: 'cDeallocate' error: why> ^self primitiveFailed: why ]
        isCurrent: run [ <primitive: 'cIsCurrent'> ]
    ]

    shallowCopy [ ]

    "Private"
    isValid [ ^CMemory isCurrent: run ]
    isFreed [ ^run isNil ]
    isAnyones [ "Whether I stand for all that C has allocated itself." ^run == self ]
    array [ ^array ]
    start [ ^start ]
    keepsAny [ ^kept notNil ]
    keptAt: position [ <atomic> ^kept ifNotNil: [kept at: position ifAbsent: [nil]] ]
    keep: aPointerOrNil at: position [
        <atomic>
        (aPointerOrNil isNil or: [aPointerOrNil memory isAnyones])
            ifTrue: [kept ifNotNil: [kept removeKey: position ifAbsent: [nil]]]
            ifFalse: [(kept ifNil: [kept := Dictionary new]) at: position put: aPointerOrNil]
    ]
    forgetKept [ kept := nil ]
]
