Object subclass: Ephemeron [
    | key value |
    <shape: #ephemeron>
    <comment: 'I keep my value alive only while something else keeps my key alive, and references from my value do not
count.

When the key dies I am sent mourn, once, with everything still intact. From then on I am an ordinary object.'>

    Ephemeron class >> key: aKey value: aValue [ ^self new key: aKey value: aValue ]

    initialize [ self mourns: true ]
    postCopy [ self mourns: true ]

    key [ ^key ]
    key: anObject [ key := anObject ]
    value [ ^value ]
    value: anObject [ value := anObject ]
    key: aKey value: aValue [ key := aKey. value := aValue ]

    mourn [ key := value := nil ]
]
