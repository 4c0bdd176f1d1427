Object subclass: Codec [
    | decoder encoder |
    <comment: 'I convert the bytes of one stream, in either direction. The VM keeps my state, under a number for each
direction. A conversion answers #whole if the data could end there, #partial if not, #full, or #invalid.'>

    encoding [ "Nil unless I convert text." ^nil ]

    decode: anInputBuffer [ ^DecodingBuffer new setSource: anInputBuffer codec: self ]
    encode: anOutputBuffer [ ^EncodingBuffer new setSink: anOutputBuffer codec: self ]
    decoder [ ^decoder ifNil: [decoder := self openDecoder] ]
    encoder [ ^encoder ifNil: [encoder := self openEncoder] ]
    close [
        decoder ifNotNil: [self close: decoder].
        encoder ifNotNil: [self close: encoder].
        decoder := encoder := nil
    ]

    convert: number from: source to: target [ <primitive: 'codecConvert' error: why> ^self primitiveFailed: why ]
    flush: number from: source to: target [ <primitive: 'codecFlush' error: why> ^self primitiveFailed: why ]
    finish: number from: source to: target [ <primitive: 'codecFinish' error: why> ^self primitiveFailed: why ]

    "Private"
    close: number [ <primitive: 'codecClose' error: why> ^self primitiveFailed: why ]
]
