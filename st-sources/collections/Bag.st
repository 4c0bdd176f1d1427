Collection subclass: Bag [
    | contents tally |
    <comment: 'I am an unordered collection that counts how often each element was added.'>

    Bag class >> new [ ^self new: 3 ]
    Bag class >> new: capacity [ ^(self basicNew setContents: (self contentsClass new: capacity)) initialize; yourself ]
    Bag class >> contentsClass [ ^Dictionary ]

    setContents: aDictionary [
        contents := aDictionary.
        tally := 0
    ]
    postCopy [ contents := contents copy ]

    size [ ^tally ]
    asBag [ ^self ]
    asSet [ ^contents keys asSet ]
    includes: anObject [ ^contents includesKey: anObject ]
    occurrencesOf: anObject [ ^contents at: anObject ifAbsent: [0] ]
    valuesAndCounts [ ^contents copy ]
    sortedElements [ ^contents associations sort: [:a :b | a key <= b key] ]
    sortedByCount [ ^self sortedCounts ]
    sortedCounts [
        "Associations from count to element, the commonest first."
        ^(contents arrayOf: [:each :count | count -> each]) sort: [:a :b | a key >= b key]
    ]
    cumulativeCounts [
        "As sortedCounts, with the percentage of me that each element and the commoner ones make up."
        | sum |
        sum := 0.
        ^self sortedCounts collect: [:each | ((sum := sum + each key) * 100.0 / tally round: 1) -> each value]
    ]

    add: anObject [ ^self add: anObject withOccurrences: 1 ]
    add: anObject withOccurrences: count [
        count < 0 ifTrue: [^InvalidArgument signal: 'The number of occurrences cannot be negative'].
        count > 0 ifTrue: [contents at: anObject put: (self occurrencesOf: anObject) + count].
        tally := tally + count.
        ^anObject
    ]
    remove: anObject ifAbsent: aBlock [
        | count |
        (count := self occurrencesOf: anObject) = 0 ifTrue: [^aBlock value].
        count = 1 ifTrue: [contents removeKey: anObject] ifFalse: [contents at: anObject put: count - 1].
        tally := tally - 1.
        ^anObject
    ]
    removeAll [ self setContents: contents copyEmpty ]
    rehash [ contents rehash ]
    trim [ contents trim ]

    do: aBlock [ contents keysAndValuesDo: [:each :count | count timesRepeat: [aBlock value: each]] ]
    doWithOccurrences: aBlock [ contents keysAndValuesDo: aBlock ]
    keysAndValuesDo: aBlock [ contents keysAndValuesDo: aBlock ]
    associationsDo: aBlock [ contents associationsDo: aBlock ]

    = other [ ^self species == other species and: [contents = other valuesAndCounts] ]
    hash [ ^contents hash ]
]
