"Pharo's classes for encodings, over decodeWith: and encodeWith:."

Object subclass: ZnCharacterEncoder [
    | identifier |
    <comment: 'I turn Characters into the bytes of one encoding and back. UTF-16 and UTF-32 are big-endian unless their
names say otherwise.'>

    ZnCharacterEncoder class [
        newForEncoding: name [
            | identifier |
            identifier := name asLowercase select: [:each | each isAlphaNumeric].
            ^(identifier = 'utf8' ifTrue: [ZnUTF8Encoder] ifFalse: [ZnCharacterEncoder]) new setIdentifier: identifier
        ]
        default [ ^self utf8 ]
        utf8 [ ^self newForEncoding: 'utf8' ]
        utf16 [ ^self newForEncoding: 'utf16' ]
        latin1 [ ^self newForEncoding: 'latin1' ]
        iso88591 [ ^self newForEncoding: 'iso88591' ]
        ascii [ ^self newForEncoding: 'ascii' ]
        knownEncodingIdentifiers [
            "The common ones."
            ^#('ascii' 'cp1250' 'cp1251' 'cp1252' 'iso88591' 'iso88592' 'iso885915' 'koi8r' 'latin1'
                'utf16' 'utf32' 'utf8')
        ]
    ]

    setIdentifier: aString [
        identifier := aString.
        self encodeString: ''
    ]

    identifier [ ^identifier ]
    asZnCharacterEncoder [ ^self ]
    = other [ ^self class == other class and: [identifier = other identifier] ]
    hash [ ^identifier hash ]

    encodeString: aString [ ^aString encodeWith: self encoding ]
    decodeBytes: bytes [ ^bytes asByteArray decodeWith: self encoding ]
    encodedByteCountFor: aCharacter [ ^self encodedByteCountForString: aCharacter asString ]
    encodedByteCountForString: aString [ ^(self encodeString: aString) size ]
    nextPut: aCharacter toStream: aStream [
        (self encodeString: aCharacter asString) do: [:each | aStream nextPut: each]
    ]
    next: count putAll: aString startingAt: start toStream: aStream [
        (self encodeString: (aString copyFrom: start to: start + count - 1)) do: [:each | aStream nextPut: each]
    ]
    nextFromStream: aStream [
        "Takes bytes until they make a Character."
        | bytes |
        bytes := ByteArray new.
        ^[(self decodeBytes: (bytes := bytes copyWith: (self nextByteOf: aStream))) first]
            on: EncodingError do: [:error | bytes size = 4 | aStream atEnd ifTrue: [error pass] ifFalse: [error retry]]
    ]

    "Private"
    encoding [ ^(#('utf16' 'utf32') includes: identifier) ifTrue: [identifier , 'be'] ifFalse: [identifier] ]
    nextByteOf: aStream [ ^aStream next ifNil: [EncodingError signal: 'The bytes end within a Character'] ]
]

ZnCharacterEncoder subclass: ZnUTF8Encoder [
    <comment: 'I am the encoder for UTF-8.'>

    initialize [ identifier := 'utf8' ]
    encodeString: aString [ ^aString utf8Encoded ]
    decodeBytes: bytes [ ^bytes asByteArray utf8Decoded ]
    nextFromStream: aStream [
        "The leading ones of the first byte tell how many there are."
        | first bytes |
        (first := self nextByteOf: aStream) < 128 ifTrue: [^Character value: first].
        bytes := ByteArray with: first.
        7 - (255 - first) highBit timesRepeat: [bytes := bytes copyWith: (self nextByteOf: aStream)].
        ^bytes utf8Decoded first
    ]
]

Stream subclass: ZnEncodedStream [
    | stream encoder |
    <comment: 'I am a stream of Characters over one of bytes.'>

    ZnEncodedStream class >> on: aStream [ ^self on: aStream encoding: 'utf8' ]
    ZnEncodedStream class >> on: aStream encoding: nameOrEncoder [
        ^self new setStream: aStream encoder: nameOrEncoder asZnCharacterEncoder
    ]

    setStream: aStream encoder: anEncoder [
        stream := aStream.
        encoder := anEncoder
    ]

    wrappedStream [ ^stream ]
    encoder [ ^encoder ]
    collectionSpecies [ ^String ]
    flush [ stream flush ]
    close [ stream close ]
]

ZnEncodedStream subclass: ZnCharacterReadStream [
    | peeked |
    <comment: 'I decode what I read.'>

    atEnd [ ^peeked isNil and: [stream atEnd] ]
    peek [ ^self atEnd ifFalse: [peeked ifNil: [peeked := encoder nextFromStream: stream]] ]
    next [
        | character |
        character := self peek.
        peeked := nil.
        ^character
    ]
]

ZnEncodedStream subclass: ZnCharacterWriteStream [
    <comment: 'I encode what I am given.'>

    nextPut: aCharacter [
        encoder nextPut: aCharacter toStream: stream.
        ^aCharacter
    ]
]

Stream subclass: ZnNewLineWriterStream [
    | stream lineEnd previous |
    <comment: 'I pass text on to another stream, with one kind of line end for every kind that I am given.'>

    ZnNewLineWriterStream class >> on: aStream [ ^self new setStream: aStream; forLf ]

    setStream: aStream [ stream := aStream ]

    forLf [ lineEnd := String lf ]
    forCr [ lineEnd := Character cr asString ]
    forCrLf [ lineEnd := String crlf ]
    forPlatformLineEnding [ self forLf ]
    nextPut: aCharacter [
        aCharacter isLineSeparator
            ifTrue: [(previous == Character cr and: [aCharacter == Character lf]) ifFalse: [stream nextPutAll: lineEnd]]
            ifFalse: [stream nextPut: aCharacter].
        ^previous := aCharacter
    ]
    flush [ stream flush ]
    close [ stream close ]
]

String extend [
    asZnCharacterEncoder [ ^ZnCharacterEncoder newForEncoding: self ]
]

FileReference extend [
    readStreamEncoded: encoding do: aBlock [
        ^self binaryReadStreamDo: [:in | aBlock value: (ZnCharacterReadStream on: in encoding: encoding)]
    ]
    writeStreamEncoded: encoding do: aBlock [
        ^self binaryWriteStreamDo: [:out | aBlock value: (ZnCharacterWriteStream on: out encoding: encoding)]
    ]
]
