Error subclass: CollectionIsEmpty [
    | collection |
    <comment: 'An element was asked of a collection that has none.'>

    CollectionIsEmpty class >> signalWith: aCollection [
        ^(self new collection: aCollection) signal: 'This ', aCollection class name, ' is empty'
    ]

    collection [ ^collection ]
    collection: aCollection [ collection := aCollection ]
]
