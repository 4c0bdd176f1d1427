"For readers of data, which take text, bytes, a stream or a file alike. The block is given a BufferedStream."
Object extend [
    "Private"
    readingBytesDo: aBlock [
        ^InvalidArgument signal: self shortPrintString , ' is not a String, a ByteArray, a stream or a FileReference'
    ]
]

String extend [
    "Private"
    readingBytesDo: aBlock [ ^self utf8Encoded readingBytesDo: aBlock ]
]

ByteArray extend [
    "Private"
    readingBytesDo: aBlock [ ^aBlock value: (MemoryStream on: self) ]
]

Stream extend [
    "Private"
    readingBytesDo: aBlock [
        | rest |
        rest := self upToEnd.
        ^(rest class == Array ifTrue: [String withAll: rest] ifFalse: [rest]) readingBytesDo: aBlock
    ]
]

BufferedStream extend [
    "Private"
    readingBytesDo: aBlock [ ^aBlock value: self ]
]

FileReference extend [
    "Private"
    readingBytesDo: aBlock [ ^self readStreamDo: aBlock ]
]
