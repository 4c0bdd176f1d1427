FileBuffer subclass: OutputBuffer [
    | file midLine |
    <comment: 'I gather what is written to a file, text as UTF-8, until I am full or flushed.'>

    file: aFileStream [ file := aFileStream ]

    put: aCharacter [
        <primitive: 'bufferPutCharacter' error: why>
        why == #tooLarge ifTrue: [self makeRoom; put: aCharacter] ifFalse: [self refuse: aCharacter because: why]
    ]
    putAll: aStringOrByteArray [
        | next |
        next := 1.
        [(next := self append: aStringOrByteArray from: next) == nil] whileFalse: [self makeRoom]
    ]
    isMidLine [ ^start < end ifTrue: [(bytes at: end) ~= 10] ifFalse: [midLine == true] ]
    flush [
        midLine := self isMidLine.
        [start < end] whileTrue: [(self writeTo: file descriptor) ifNil: [Processor waitToWrite: file descriptor]]
    ]

    "Private"
    makeRoom [ self canGrow ifTrue: [self grow] ifFalse: [self flush] ]
    append: data from: index [ <primitive: 'bufferPutAll' error: why> ^self refuse: data because: why ]
    refuse: data because: why [
        why == #badValue ifTrue: [^EncodingError signal: file name , ': a surrogate code point has no UTF-8 form'].
        ^InvalidArgument signal: file name , ' takes text, not ' , data printString
    ]
    writeTo: descriptor [
        "What could not be written is dropped, so that one failure is one error."
        <primitive: 'bufferWrite' error: why>
        start := end := 0.
        file writeFailed: why.
        ^0
    ]
]
