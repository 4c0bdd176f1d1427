CType subclass: CNumberType [
    | isSigned |
    <comment: 'I am one of C''s arithmetic types.'>

    CNumberType class >> named: aString kind: aSymbol [ ^self basicNew setName: aString; setKind: aSymbol ]

    "Private"
    setKind: aSymbol [
        | facts |
        facts := self setKind: aSymbol referent: nil.
        size := alignment := facts first.
        isSigned := facts last
    ]
    elementOf: aPointer at: index [ ^aPointer numberAt: index ]
    readFrom: aPointer at: offset [ ^aPointer load: self at: offset ]
    write: anObject to: aPointer at: offset [ aPointer store: anObject as: self at: offset ]
]
