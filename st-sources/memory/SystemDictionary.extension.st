SystemDictionary extend [
    garbageCollect [ ObjectMemory globalGarbageCollect ]
]
