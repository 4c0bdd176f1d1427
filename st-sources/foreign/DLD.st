Object subclass: DLD [
    <comment: 'I am GNU Smalltalk''s list of the libraries in which <cCall:returning:args:> looks.'>
    Libraries := #().

    DLD class [
        addLibrary: name [
            "It may lack its suffix, as in 'libm'. Answers whether it was found."
            {name. name , '.so'} , ((0 to: 9) collect: [:version | name , '.so.' , version printString]) do: [:each |
                [Libraries := Libraries copyWith: (CLibrary named: each). ^true] on: CError do: [:error | nil]].
            ^false
        ]

        "Private"
        libraryWith: symbol [ ^Libraries detect: [:each | each includesSymbol: symbol] ifNone: [CLibrary process] ]
    ]
]
