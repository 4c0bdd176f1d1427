OutputBuffer subclass: EncodingBuffer [
    | sink codec |
    <comment: 'I pass what a codec makes of my bytes to another buffer. Text is passed at once, so that a Character with
no place in the encoding is refused where it is written.'>

    setSink: anOutputBuffer codec: aCodec [
        sink := anOutputBuffer.
        codec := aCodec.
        self file: sink file
    ]

    put: aCharacter [ super put: aCharacter. self passText ]
    putAll: data [ super putAll: data. self passText ]
    makeRoom [ self canGrow ifTrue: [self grow] ifFalse: [self passBy: #convert:from:to:] ]
    finish [
        self passBy: #finish:from:to:; flush.
        sink finish
    ]

    "Private"
    drain [
        self passBy: #flush:from:to:.
        sink flush
    ]
    passText [
        codec encoding ifNil: [^self].
        sink isEager ifTrue: [self flush] ifFalse: [self passBy: #convert:from:to:]
    ]
    passBy: selector [
        | progress |
        <atomic>
        midLine := self isMidLine.
        [(progress := codec perform: selector with: codec encoder with: self with: sink) == #full]
            whileTrue: [sink makeRoom].
        progress == #whole ifTrue: [self discard] ifFalse: [self refuseRest]
    ]
    refuseRest [
        | rest culprit |
        rest := self takeBytes: 4.
        self discard.
        culprit := [(MemoryStream on: rest) next printString] on: EncodingError do: ['a byte that is not UTF-8'].
        ^EncodingError signal: file name , ': ' , codec format , ' has no place for ' , culprit
    ]
]
