PositionableStream subclass: ReadStream [
    <comment: 'I read the elements of a sequence.'>

    nextPut: anObject [ ^self error: 'a ReadStream cannot be written to' ]
]
