Magnitude subclass: LookupKey [
    | key |
    <comment: 'I stand for a key, and sort as it does.'>

    LookupKey class >> key: anObject [ ^self basicNew key: anObject ]

    key [ ^key ]
    key: anObject [ key := anObject ]
    < other [ ^key < other key ]
    = other [ ^self species == other species and: [key = other key] ]
    hash [ ^key hash ]
    printOn: aStream [ key printOn: aStream ]
]
