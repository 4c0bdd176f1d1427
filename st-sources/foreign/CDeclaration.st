Object subclass: CDeclaration [
    | name type symbol |
    <comment: 'I am what one declarator says: a type, and perhaps a name.'>

    CDeclaration class >> named: aSymbolOrNil type: aType [ ^self new setName: aSymbolOrNil type: aType ]

    "Private"
    setName: aSymbolOrNil type: aType [
        name := symbol := aSymbolOrNil.
        type := aType
    ]
    name [ ^name ]
    type [ ^type unqualified ]
    qualifiedType [ ^type ]
    symbol [ "What the linker calls it." ^symbol ]
    symbol: aString [ symbol := aString ]
]
