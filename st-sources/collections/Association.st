LookupKey subclass: Association [
    | value |
    <comment: 'I am a key with a value, written key -> value.'>

    Association class >> key: aKey value: anObject [ ^self basicNew key: aKey value: anObject ]

    isAssociation [ ^true ]
    value [ ^value ]
    value: anObject [ value := anObject ]
    key: aKey value: anObject [
        key := aKey.
        value := anObject
    ]
    = other [ ^super = other and: [self value = other value] ]
    hash [ ^key hash hashMultiply + self value hash ]
    printOn: aStream [ aStream print: key; nextPutAll: '->'; print: self value ]
]
