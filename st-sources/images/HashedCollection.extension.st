HashedCollection extend [
    hasPlainKeys [
        ^keySlots notNil and: [
            keySlots allSatisfy: [:each | each == nil or: [#(String Symbol SmallInteger) includes: each class name]]]
    ]
    rehashInPlace [
        "Entries keep their numbers, since a suspended process may be going through them."
        | table |
        hashTable ifNil: [^self].
        table := WordArray new: hashTable size.
        self entriesDo: [:entry :key |
            key == nil ifFalse: [self enter: entry of: keySlots hash: (self hashOf: key) in: table]].
        hashTable replaceFrom: 1 to: table size with: table startingAt: 1
    ]
]
