HashedCollection extend [
    HashedCollection class >> rehashAll [
        "Those with plain keys come first, since the hash of a program's own object may look something up."
        | later |
        later := OrderedCollection new.
        self allSubInstances
            do: [:each | each hasPlainKeys ifTrue: [each rehashInPlace] ifFalse: [later add: each]].
        later do: [:each |
            [each rehashInPlace] on: Error do: [:error |
                Smalltalk diagnostics
                    nextPutAll: 'tenure: ' , each class nameWithArticle , ' in this image could not be rehashed: ';
                    nextPutAll: error description; nl; flush]]
    ]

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
