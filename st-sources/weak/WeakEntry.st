Object subclass: WeakEntry [
    | key value |
    <shape: #ephemeron>
    <comment: 'I hold a key or value for a weak dictionary. I do not mourn: the collector just empties me when my key
dies.'>

    "The collector empties us in steps, and only primitives see ahead of it."
    key [ ^self instVarAt: 1 ]
    value [ ^self instVarAt: 2 ]
    value: anObject [ ^value := anObject ]
    key: aKey value: aValue [ key := aKey. value := aValue ]
]
