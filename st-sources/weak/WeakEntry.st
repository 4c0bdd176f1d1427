Object subclass: WeakEntry [
    | key value |
    <shape: #ephemeron>
    <comment: 'I hold a key or value for a weak dictionary. I do not mourn: the collector just empties me when my key
dies.'>

    key [ ^key ]
    value [ ^value ]
    value: anObject [ ^value := anObject ]
    key: aKey value: aValue [ key := aKey. value := aValue ]
]
