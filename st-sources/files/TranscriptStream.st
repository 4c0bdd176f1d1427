Stream subclass: TranscriptStream [
    <comment: 'I am the Transcript. What I am given goes to stdout, through the same buffer.'>

    nextPut: aCharacter [ ^stdout nextPut: aCharacter ]
    nextPutAll: aString [ ^stdout nextPutAll: aString ]
    flush [ stdout flush ]
    endEntry [ self flush ]
    collectionSpecies [ ^String ]
    printOn: aStream [ aStream nextPutAll: 'Transcript' ]
]

Transcript := TranscriptStream new.
