BufferedStream subclass: MemoryStream [
    | source written |
    <comment: 'I read a ByteArray as a file would be read, or gather the bytes that a file would be given.'>

    MemoryStream class >> on: aByteArray [ ^self new setSource: aByteArray ]

    initialize [
        super initialize.
        name := 'the data'.
        source := ByteArray new.
        written := OrderedCollection new
    ]
    setSource: aByteArray [
        source := (aByteArray class == ByteArray and: [aByteArray isReadOnlyObject not])
            ifTrue: [aByteArray]
            ifFalse: [ByteArray withAll: aByteArray]
    ]

    bytes [
        "All that I have been given to write."
        self finishOutput.
        ^ByteArray new join: written
    ]
    closed [ ^source isNil ]

    "Private"
    startReading [
        source ifNil: [OpenResources refuseClosed: name wasSaved: false].
        ^InputBuffer basicNew file: self at: 0; holdAll: source
    ]
    startWriting [ ^OutputBuffer new file: self ]
    drain: aBuffer [ written addLast: (aBuffer takeBytes: aBuffer size). aBuffer discard ]
    flushWhenIdle [ ]
    release [
        source := nil.
        self dropBuffers
    ]
]
