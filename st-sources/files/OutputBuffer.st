FileBuffer subclass: OutputBuffer [
    | isDue file midLine isFlushing failure |
    <comment: 'I gather what is written to a stream, text as UTF-8, until I am full or flushed, or the program is idle.
A failure that comes while it is idle is kept for the next write or flush.'>

    file [ ^file ]
    file: aStream [ file := aStream ]

    put: aCharacter [
        <primitive: 'bufferPutCharacter' error: why>
        why == #tooLarge ifTrue: [self makeRoom] ifFalse: [self becomeDueOrRefuse: aCharacter because: why].
        self put: aCharacter
    ]
    putAll: aStringOrByteArray [
        | next |
        next := 1.
        [(next := self put: aStringOrByteArray from: next) == nil] whileFalse: [self makeRoom]
    ]
    isMidLine [ ^start < end ifTrue: [(bytes at: end) ~= 10] ifFalse: [midLine == true] ]
    isEager [ "Whether a reader expects to see things without a flush." ^false ]

    flush [
        self signalAnyFailure.
        midLine := self isMidLine.
        self drain
    ]
    finish [ "Flushes what may be the last of my output." self flush ]
    flushInBackground [
        "I stay due meanwhile, so that one process at most waits for a slow reader."
        (isDue == true and: [isFlushing ~~ true]) ifFalse: [^self].
        isFlushing := true.
        [[[self flush. start < end] whileTrue] on: Error do: [:error | failure := error].
         isDue := isFlushing := false] fork
    ]
    becomeDue [ file flushWhenIdle. isDue := true ]
    neverBecomeDue [ "For an owner that always flushes." isDue := true ]

    makeRoom [ self canGrow ifTrue: [self grow] ifFalse: [self flush] ]
    writeTo: descriptor [
        "Answers how many bytes went, nil if none could yet, or else why not."
        <primitive: 'bufferWrite' error: why>
        ^why
    ]

    "Private"
    signalAnyFailure [ failure ifNotNil: [:error | failure := nil. error signal] ]
    drain [ [start < end] whileTrue: [file drain: self] ]
    put: data from: index [
        <primitive: 'bufferPutAll' error: why>
        self becomeDueOrRefuse: data because: why.
        ^self put: data from: index
    ]
    becomeDueOrRefuse: data because: why [
        isDue == true ifFalse: [^self signalAnyFailure; becomeDue].
        why == #badValue ifTrue: [^EncodingError signal: file name , ': a surrogate code point has no UTF-8 form'].
        ^InvalidArgument signal: file name , ' takes text, not ' , data printString
    ]
]
