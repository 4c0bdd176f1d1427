Object extend [
    retry: aBlock after: why [
        "A primitive failed. If it was for want of memory, aBlock tries again once there is some."
        why == #interrupted ifTrue: [^aBlock value].
        ^why == #noMemory ifTrue: [SpaceRequest retry: aBlock] ifFalse: [self primitiveFailed: why]
    ]

    makeFixed [
        "From now on no collection changes my address."
        <primitive: 'makeFixed' error: why>
        ^self primitiveFailed: why
    ]
    isFixedInMemory [ <primitive: 'isFixed'> ^false ]

    noteScavenge [ self update: #scavenge with: nil from: ObjectMemory ]
]
