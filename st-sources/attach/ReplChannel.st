Object subclass: ReplChannel [
    | socket writing |
    <comment: 'I carry messages between a program and tenure --attach. Each is a line with its kind and its size, and
then that many bytes. A connection that fails, or that says anything else, has simply ended.'>

    ReplChannel class >> on: aSocket [ ^self new setSocket: aSocket ]

    setSocket: aSocket [
        socket := aSocket binary; beLeftAtExit; yourself.
        writing := Mutex new
    ]

    isOpen [ ^socket isOpen ]
    close [ socket abort ]

    send: kind [ self send: kind bytes: #[] ]
    send: kind text: aString [ self send: kind bytes: aString utf8Encoded ]
    send: kind bytes: bytes [
        "Whole, even if the sender is told to stop meanwhile."
        | message |
        <uninterruptible>
        message := (kind , ' ' , bytes size printString , String lf) utf8Encoded , bytes.
        [writing critical: [socket nextPutAll: message; flush]] on: FileException do: [self close]
    ]
    messagesDo: aBlock [
        "With the kind and the bytes of each, until the end."
        [self nextMessage ifNil: [^self] ifNotNil: [:message | aBlock value: message key value: message value]] repeat
    ]

    "Private"
    nextMessage [
        | head size bytes |
        [head := (socket upTo: 10) asString searchRegex: '^([\w:]{1,20}) (\d{1,9})$'.
         head matched ifFalse: [^nil].
         size := (head at: 2) asInteger.
         bytes := socket next: size] on: Error do: [^nil].
        ^bytes size = size ifTrue: [(head at: 1) asSymbol -> bytes]
    ]
]
