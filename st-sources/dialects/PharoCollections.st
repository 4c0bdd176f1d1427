"Collections that Pharo's libraries take for granted."

Dictionary subclass: KeyedTree [
    <comment: 'I am a Dictionary some of whose values are further trees. A path is a sequence of keys.'>

    atPath: path [ ^path inject: self into: [:tree :key | tree at: key] ]
    atPath: path ifAbsent: aBlock [ ^path inject: self into: [:tree :key | tree at: key ifAbsent: [^aBlock value]] ]
    atPath: path ifAbsentPut: aBlock [ ^self atPath: path ifAbsent: [self atPath: path put: aBlock value] ]
    atPath: path put: anObject [
        "Makes the trees on the way."
        ^(path allButLast inject: self into: [:tree :key | tree at: key ifAbsentPut: [self species new]])
            at: path last put: anObject
    ]
    removePath: path [ ^(self atPath: path allButLast) removeKey: path last ]
    removePath: path ifAbsent: aBlock [
        ^(self atPath: path allButLast ifAbsent: [^aBlock value]) removeKey: path last ifAbsent: aBlock
    ]
    subtrees [ ^self values select: [:each | each isKindOf: KeyedTree] ]
    allKeys [ ^self subtrees inject: self keys asOrderedCollection into: [:all :each | all , each allKeys] ]
    merge: aKeyedTree [
        aKeyedTree keysAndValuesDo: [:key :value |
            ((value isKindOf: KeyedTree) and: [(self at: key ifAbsent: [nil]) isKindOf: KeyedTree])
                ifTrue: [(self at: key) merge: value]
                ifFalse: [self at: key put: ((value isKindOf: KeyedTree) ifTrue: [value copy] ifFalse: [value])]]
    ]
    postCopy [
        super postCopy.
        self keys do: [:key | ((self at: key) isKindOf: KeyedTree) ifTrue: [self at: key put: (self at: key) copy]]
    ]
]

Object subclass: LRUCache [
    | entries maximumWeight factory hits misses |
    <comment: 'I keep the values that were used last, up to a number of them, which starts at 16.'>

    initialize [
        entries := OrderedDictionary new.
        maximumWeight := 16.
        hits := misses := 0
    ]
    maximumWeight [ ^maximumWeight ]
    maximumWeight: count [ maximumWeight := count ]
    factory: aBlock [ "It makes the value for a key that at: does not find." factory := aBlock ]
    hits [ ^hits ]
    misses [ ^misses ]
    size [ ^entries size ]
    keys [ ^entries keys ]
    includesKey: key [ ^entries includesKey: key ]
    keysAndValuesDo: aBlock [ entries keysAndValuesDo: aBlock ]

    at: key [ ^self at: key ifAbsentPut: (factory ifNil: [[KeyNotFound signalFor: key]]) ]
    at: key ifAbsentPut: aBlock [
        ^self at: key put: (entries at: key ifPresent: [:value | hits := hits + 1. value]
            ifAbsent: [misses := misses + 1. aBlock cull: key])
    ]
    at: key put: value [
        entries removeKey: key ifAbsent: []; at: key put: value.
        [entries size > maximumWeight] whileTrue: [entries removeKey: (entries keyAtIndex: 1)].
        ^value
    ]
    removeKey: key [ ^entries removeKey: key ]
    removeKey: key ifAbsent: aBlock [ ^entries removeKey: key ifAbsent: aBlock ]
    removeAll [ entries removeAll ]
]
