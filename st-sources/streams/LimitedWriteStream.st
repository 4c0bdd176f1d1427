WriteStream subclass: LimitedWriteStream [
    | limit fullBlock |
    <comment: 'I take only so many elements, and evaluate a block for each one more.'>

    limit: count whenFull: aBlock [
        limit := count.
        fullBlock := aBlock
    ]
    nextPut: anObject [ ^position < limit ifTrue: [super nextPut: anObject] ifFalse: [fullBlock value] ]
    next: count putAll: sequence startingAt: start [
        start to: start + count - 1 do: [:index | self nextPut: (sequence at: index)].
        ^sequence
    ]
]
