Dictionary subclass: PluggableDictionary [
    | hashBlock equalBlock |
    <comment: 'I hash and compare my keys with blocks. Without one I fall back on hash or =.'>

    hashBlock [ ^hashBlock ]
    hashBlock: aBlock [ hashBlock := aBlock. self rehash ]
    equalBlock [ ^equalBlock ]
    equalBlock: aBlock [ equalBlock := aBlock ]

    hashOf: key [ ^(hashBlock ifNil: [key hash] ifNotNil: [hashBlock value: key]) hashMultiply ]
    isKey: key equalTo: otherKey [
        ^equalBlock ifNil: [key = otherKey] ifNotNil: [equalBlock value: key value: otherKey]
    ]
]
