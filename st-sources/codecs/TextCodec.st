Codec subclass: TextCodec [
    | encoding |
    <comment: 'I convert between UTF-8 and another encoding of text.'>

    TextCodec class >> named: aString [ ^self new setEncoding: aString ]

    setEncoding: aString [
        "To iconv, an empty name is the locale's encoding."
        encoding := aString.
        aString isEmpty ifTrue: [^self refuseName].
        self close: self openDecoder
    ]
    encoding [ ^encoding ]
    format [ ^encoding ]

    "Private"
    openDecoder [ ^self openFrom: encoding to: 'UTF-8' ]
    openEncoder [ ^self openFrom: 'UTF-8' to: encoding ]
    openFrom: source to: target [ <primitive: 'codecOpenTranscoder'> ^self refuseName ]
    refuseName [ ^EncodingError signal: 'There is no encoding ' , encoding printString , '; iconv -l lists them' ]
]
