InputBuffer subclass: DecodingBuffer [
    | source codec |
    <comment: 'I am filled with what a codec makes of the bytes in another buffer.'>

    setSource: anInputBuffer codec: aCodec [
        source := anInputBuffer.
        codec := aCodec.
        self file: source file at: 0
    ]

    "Private"
    readMore [
        "All that came before bad bytes is read before they are refused."
        | before progress |
        before := end.
        [progress := source hasEnded
            ifTrue: [codec finish: codec decoder from: source to: self]
            ifFalse: [codec convert: codec decoder from: source to: self].
        end > before ifTrue: [^end - before].
        progress == #invalid
            ifTrue: [^self refuse: 'is not ' , codec format , ', at byte ' , source position printString].
        source hasEnded ifTrue: [
            ^progress == #whole ifTrue: [0] ifFalse: [self refuse: 'ends in the middle of its ' , codec format]].
        source fill] repeat
    ]
    refuse: problem [ ^EncodingError signal: file name , ' ' , problem ]
]
