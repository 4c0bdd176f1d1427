OutputBuffer subclass: LineOutputBuffer [
    <comment: 'I write out each line as it ends, for a person at a terminal.'>

    isEager [ ^true ]
    put: aCharacter [
        super put: aCharacter.
        aCharacter == Character lf ifTrue: [self flush]
    ]
    putAll: data [
        super putAll: data.
        (data isString not or: [data includes: Character lf]) ifTrue: [self flush]
    ]
]
