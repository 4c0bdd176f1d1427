Object extend [
    putOn: aStream [
        "What << does: a stream of text takes my displayString, any other takes me."
        aStream collectionSpecies == String ifTrue: [aStream display: self] ifFalse: [aStream nextPut: self]
    ]
]
