Object subclass: CConstType [
    | unqualified |
    <comment: 'I am a type with const before it, while a declaration is read. All that lasts of that is whether C may
write through a pointer.'>

    CConstType class >> on: aType [ ^self new setType: aType ]

    "Private"
    setType: aType [ unqualified := aType ]
    unqualified [ ^unqualified ]
    asConst [ ]
    pointer [ ^unqualified constPointer ]
    arrayOf: count [ ^(unqualified arrayOf: count) asConst ]
    asParameter [
        ^unqualified isArrayType ifTrue: [unqualified element constPointer] ifFalse: [unqualified asParameter]
    ]
]
