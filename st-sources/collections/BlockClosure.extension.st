BlockClosure extend [
    ascending [ ^SortFunction on: self ]
    descending [ ^self ascending reversed ]
    asSortFunction [ ^self ascending ]

    split: aSequence indicesDo: aBlock [
        | start index |
        start := 1.
        [(index := aSequence findFirst: self startingAt: start) > 0] whileTrue: [
            aBlock value: start value: index - 1.
            start := index + 1].
        aBlock value: start value: aSequence size
    ]
]
