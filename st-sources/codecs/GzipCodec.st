Codec subclass: GzipCodec [
    <comment: 'I compress and expand in the format of gzip.'>

    format [ ^'gzip' ]

    "Private"
    openDecoder [ <primitive: 'codecOpenInflater' error: why> ^self primitiveFailed: why ]
    openEncoder [ <primitive: 'codecOpenDeflater' error: why> ^self primitiveFailed: why ]
]
