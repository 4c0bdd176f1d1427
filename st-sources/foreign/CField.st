Object subclass: CField [
    | name type offset alignment isPacked |
    <comment: 'I am a member of a struct or a union.'>

    CField class >> named: aSymbolOrNil type: aType [ ^self new setName: aSymbolOrNil type: aType ]

    name [ ^name ]
    type [ ^type ]
    offset [ "In bytes." ^offset ]

    "Private"
    setName: aSymbolOrNil type: aType [
        name := aSymbolOrNil.
        type := aType.
        alignment := 1.
        isPacked := false
    ]
    bePacked [ isPacked := true ]
    alignTo: bytes [ alignment := alignment max: bytes ]
    alignment [ ^isPacked ifTrue: [alignment] ifFalse: [alignment max: type alignment] ]
    isFlexible [ ^type isArrayType and: [type isComplete not] ]
    placeFrom: bit [
        "Answers the first bit after me."
        offset := (bit roundUpTo: 8 * self alignment) // 8.
        ^8 * (offset + (self isFlexible ifTrue: [0] ifFalse: [type size]))
    ]
    namedFieldsDo: aBlock [
        "The members of an anonymous struct count as its owner's."
        name ifNotNil: [^aBlock value: self].
        type isStructType ifTrue: [type fields do: [:each | aBlock value: (each copy moveBy: offset)]]
    ]
    moveBy: bytes [ offset := offset + bytes ]

    readFrom: aPointer [ ^type readFrom: aPointer at: offset ]
    write: anObject to: aPointer [ type write: anObject to: aPointer at: offset ]
    addressIn: aPointer [ ^aPointer offsetBy: offset size: type size type: type ]
    scalarsAt: start do: aBlock [ type scalarsAt: start + offset do: aBlock ]
]
