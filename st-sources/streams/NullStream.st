Stream subclass: NullStream [
    <comment: 'I discard what is written to me.'>

    collectionSpecies [ ^String ]
    nextPut: anObject [ ^anObject ]
    atEnd [ ^true ]
    next [ ^nil ]
    peek [ ^nil ]
]
