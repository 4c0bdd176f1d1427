SequenceableCollection extend [
    SequenceableCollection class >> streamContents: aBlock [ ^self new: 16 streamContents: aBlock ]
    SequenceableCollection class >> new: capacity streamContents: aBlock [
        | stream |
        stream := WriteStream on: (self ofSize: capacity).
        aBlock value: stream.
        ^stream contents
    ]
    SequenceableCollection class >> streamContents: aBlock limitedTo: limit [
        "Stops aBlock once it has written that much."
        | stream |
        stream := LimitedWriteStream on: (self ofSize: 16).
        stream limit: limit whenFull: [^stream contents].
        aBlock value: stream.
        ^stream contents
    ]
    SequenceableCollection class >> writeStream [ ^self new writeStream ]

    readStream [ ^ReadStream on: self ]
    readStreamFrom: start to: stop [ ^ReadStream on: self from: start to: stop ]
    writeStream [ ^WriteStream on: self ]
    readWriteStream [ ^(ReadWriteStream with: self) reset; yourself ]
    readStreamDo: aBlock [ ^aBlock value: self readStream ]
    writeStreamDo: aBlock [ ^aBlock value: self writeStream ]
    putOn: aStream [ self do: [:each | each putOn: aStream] ]
]
