Error subclass: CollectionChanged [
    <comment: 'A collection changed during an enumeration, which could not go on without missing or repeating
elements.'>

    CollectionChanged class >> signalWith: aCollection [
        ^self signal: 'This ' , aCollection class name , ' changed while it was being enumerated; enumerate a copy'
    ]
]
