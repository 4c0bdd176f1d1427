Object subclass: SearchIndex [
    | collection searches table areHashesReliable |
    <comment: 'I answer includes: for a collection that would go through its elements each time. After a few searches I
look them up by hash instead. Objects whose = their hash does not follow are still searched for.'>

    SearchIndex class >> on: aCollection [ ^self new setCollection: aCollection ]

    setCollection: aCollection [
        collection := aCollection.
        searches := 0
    ]

    includes: anObject [
        ((searches := searches + 1) = 16 and: [self isWorthIndexing]) ifTrue: [table := Set withAll: collection].
        table ifNil: [^collection includes: anObject].
        (table includes: anObject) ifTrue: [^true].
        areHashesReliable ifNil: [areHashesReliable := table allSatisfy: [:each | each hasReliableHash]].
        ^(areHashesReliable and: [anObject hasReliableHash]) not and: [collection includes: anObject]
    ]

    "Private"
    isWorthIndexing [
        "A class with its own includes: is quick already, or means something else by it."
        ^({Collection. SequenceableCollection} includes: (collection class whichClassIncludesSelector: #includes:))
            and: [collection size > 16]
    ]
]
