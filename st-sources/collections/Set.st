HashedCollection subclass: Set [
    <comment: 'I hold no two equal elements.'>

    isSet [ ^true ]
    asSet [ ^self ]

    includes: anObject [ ^(self entryFor: anObject) > 0 ]
    occurrencesOf: anObject [ ^(self includes: anObject) ifTrue: [1] ifFalse: [0] ]
    like: anObject [ ^self like: anObject ifAbsent: [] ]
    like: anObject ifAbsent: aBlock [
        | entry |
        entry := self entryFor: anObject.
        ^entry = 0 ifTrue: [aBlock value] ifFalse: [keySlots at: entry]
    ]

    add: anObject [
        self addNewElement: anObject.
        ^anObject
    ]
    addNewElement: anObject [
        "Answers whether it was absent."
        | hash |
        hash := self hashOf: anObject.
        (self entryFor: anObject hash: hash) > 0 ifTrue: [^false].
        self addEntryFor: anObject hash: hash.
        ^true
    ]
    remove: anObject ifAbsent: aBlock [
        | entry |
        (entry := self entryFor: anObject) = 0 ifTrue: [^aBlock value].
        self removeEntry: entry.
        ^anObject
    ]

    do: aBlock [ self entriesDo: [:entry :each | aBlock value: each] ]
    union: aCollection [ ^self , aCollection ]
    + operand [ ^operand isCollection ifTrue: [self union: operand] ifFalse: [super + operand] ]
    - operand [ ^operand isCollection ifTrue: [self difference: operand] ifFalse: [super - operand] ]
    withoutDuplicates [ ^self copy ]

    = other [ ^self species == other species and: [self size = other size and: [self includesAll: other]] ]
    hash [ ^self inject: self size into: [:hash :each | hash + (self hashOf: each)] ]
]
