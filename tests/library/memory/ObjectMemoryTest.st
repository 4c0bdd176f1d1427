TestCase subclass: ObjectMemoryTest [
    <comment: 'I check what ObjectMemory does and reports.'>

    testStatisticsFollowTheCollections [
        | before kept after |
        before := ObjectMemory current.
        kept := (1 to: 1000) collect: [:each | ByteArray new: 1000].
        ObjectMemory scavenge; compactMemory.
        after := ObjectMemory current.
        self assert: after scavenges > before scavenges.
        self assert: after compactions > before compactions.
        self assert: after tenuredBytes - before tenuredBytes >= (kept size * 1000).
        self assert: after freeBytesBySegment size equals: after oldSegments.
        self assert: (after largestFreeChunk between: 1 and: after freeBytes).
        self assert: after oldUsedBytes + after freeBytes <= after oldBytes.
        self assert: (after fragmentation between: 0 and: 1)
    ]
    testAFixedObjectKeepsItsIdentity [
        | object holder hash |
        object := {'inside' copy}.
        holder := {object}.
        hash := object identityHash.
        self deny: object isFixedInMemory.
        object makeFixed.
        ObjectMemory compactMemory.
        self assert: (object isFixedInMemory and: [holder first == object and: [object identityHash = hash]]).
        self assert: object first equals: 'inside'.
        self assert: ObjectMemory current fixedUsedBytes > 0
    ]
    testAllInstancesAreTheLiveOnes [
        | kept |
        kept := {ObjectMemoryTestSpecimen new. ObjectMemoryTestSpecimen new}.
        ObjectMemoryTestSpecimen new.
        self assert: ObjectMemoryTestSpecimen allInstances asIdentitySet equals: kept asIdentitySet.
        self assert: (ObjectMemory allObjects identityIncludes: kept)
    ]
    testScavengesAreAnnounced [
        | count watcher |
        count := 0.
        watcher := [count := count + 1].
        ObjectMemory addToScavengeNotificationList: watcher; scavenge; removeFromScavengeNotificationList: watcher.
        self assert: count > 0.
        count := 0.
        ObjectMemory scavenge.
        self assert: count equals: 0
    ]
    testABadSettingIsRefused [ self should: [MemoryPolicy new memoryUpperBound: -1] raise: Error ]
    testAnAbsurdSizeIsRefusedAtOnce [
        {1 << 50. SmallInteger maxVal. 1 << 80} do: [:each | self should: [Array new: each] raise: OutOfMemory]
    ]
]

Object subclass: ObjectMemoryTestSpecimen [
    <comment: 'I have only the instances that a test makes.'>
]
