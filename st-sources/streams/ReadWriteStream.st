WriteStream subclass: ReadWriteStream [
    <comment: 'I read and write a sequence at one position. My contents are all that has been written, wherever that
position is.'>

    contents [ ^collection copyFrom: 1 to: self size ]
    readStream [ ^self contents readStream ]
    next [ ^self atEnd ifTrue: [nil] ifFalse: [collection at: (position := position + 1)] ]
]
