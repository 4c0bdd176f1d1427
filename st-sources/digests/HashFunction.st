Stream subclass: HashFunction [
    | state |
    <comment: 'I compute the digest of all that is written to me. Text counts as its UTF-8.'>

    HashFunction class [
        hashMessage: aStringOrByteArray [ ^self new nextPutAll: aStringOrByteArray; digest ]
        hashStream: aStream [ ^self new nextPutAll: aStream; digest ]
        hmac: message key: key [
            "The keyed digest of RFC 2104."
            | block padded |
            block := self bytesOf: key.
            block size > self blockSize ifTrue: [block := self hashMessage: block].
            block := block , (ByteArray new: self blockSize - block size).
            padded := [:pad | self new nextPutAll: (block collect: [:each | each bitXor: pad]); yourself].
            ^(padded value: 16r5C) nextPutAll: ((padded value: 16r36) nextPutAll: message; digest); digest
        ]
        blockSize [ ^64 ]

        "Private"
        bytesOf: data [
            data isString ifTrue: [^data utf8Encoded].
            ^data class == ByteArray ifTrue: [data] ifFalse: [ByteArray withAll: data]
        ]
    ]

    initialize [ state := self newState ]
    postCopy [ state := state copy ]
    collectionSpecies [ ^String ]

    nextPut: aByteOrCharacter [
        self nextPutAll: (aByteOrCharacter isInteger ifTrue: [{aByteOrCharacter}] ifFalse: [aByteOrCharacter asString]).
        ^aByteOrCharacter
    ]
    nextPutAll: data [
        (data isKindOf: BufferedStream) ifTrue: [data piecesDo: [:each | self nextPutAll: each]. ^data].
        self add: state bytes: (self class bytesOf: (data isStream ifTrue: [data upToEnd] ifFalse: [data])).
        ^data
    ]
    digest [ "A ByteArray. I can be given more afterwards." ^self digestOf: state ]
]
