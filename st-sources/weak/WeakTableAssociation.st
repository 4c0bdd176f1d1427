Association subclass: WeakTableAssociation [
    | table |
    <comment: 'I stand for an entry of a weak dictionary, which cannot keep me without keeping my key and value alive. I
read and write through to it for as long as it has my key.'>

    WeakTableAssociation class >> in: aDictionary key: aKey value: anObject [
        ^self basicNew setTable: aDictionary key: aKey value: anObject
    ]

    setTable: aDictionary key: aKey value: anObject [
        table := aDictionary.
        super key: aKey value: anObject
    ]

    species [ ^Association ]
    shallowCopy [ ^key -> self value ]
    value [ ^value := table at: key ifAbsent: [value] ]
    value: anObject [
        value := anObject.
        (table includesKey: key) ifTrue: [table at: key put: anObject]
    ]
    key: aKey value: anObject [ self key: aKey; value: anObject ]
]
