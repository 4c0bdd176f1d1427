OutputBuffer subclass: ErrorOutputBuffer [
    <comment: 'I write at once, and after all that stdout has been given, so that the two read in order where they
meet.'>

    isEager [ ^true ]
    put: aCharacter [ self inOrder: [super put: aCharacter] ]
    putAll: data [ self inOrder: [super putAll: data] ]

    inOrder: aBlock [
        stdout flushUnlessBroken.
        aBlock value.
        self flush
    ]
]
