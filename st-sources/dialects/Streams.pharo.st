"Pharo's, Squeak's and Cuis's names for streams."

Stream extend [
    basicNext [ ^self next ]
    basicNextPut: anObject [ ^self nextPut: anObject ]
    basicNextPutAll: aCollection [ ^self nextPutAll: aCollection ]
    upToAny: delimiters [ ^self upToAnyOf: delimiters ]
    skipWhile: aBlock [ self nextWhile: aBlock ]
    nextWord [ ^self uint16 ]
    nextWordPut: anInteger [ self uint16: anInteger ]
    nextInt32 [ ^self int32 ]
    nextInt32Put: anInteger [ self int32: anInteger ]
    newLine: count [ count timesRepeat: [self nl] ]
    newLineTab: count [ self crtab: count ]
    withAttribute: attribute do: aBlock [ "Plain text has none." ^aBlock value ]
    withAttributes: attributes do: aBlock [ ^aBlock value ]
]

PositionableStream extend [
    closeAfter: aBlock [ ^aBlock value: self ]
    contentsOfEntireFile [ ^self contents ]
    last [ "The element that I have just passed." ^self peekBack ]
    savingPositionDo: aBlock [
        | start |
        start := position.
        ^aBlock ensure: [self position: start]
    ]
    binary [
        "What I hold becomes bytes, one for each Character."
        collection isString ifTrue: [collection := collection asByteArray]
    ]
    ascii [ self isBinary ifTrue: [collection := collection asString] ]
]

WriteStream extend [
    resetToStart [ self resetContents ]
    ensureCr [ position = 0 ifFalse: [self ensureEndsWith: Character lf] ]
    ensureNoSpace [ self peekLast == Character space ifTrue: [self skip: -1] ]
]

Object subclass: ZnBufferedReadStream [
    <comment: 'In Pharo I put a buffer over a stream. Streams here have their own, so I answer the stream itself.'>

    ZnBufferedReadStream class >> on: aStream [ ^aStream ]
    ZnBufferedReadStream class >> on: aStream do: aBlock [ ^[aBlock value: aStream] ensure: [aStream flush] ]
]

TranscriptStream extend [
    "There is no window."
    open [ ]
    clear [ ]
]
