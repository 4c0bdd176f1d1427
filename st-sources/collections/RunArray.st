SequenceableCollection subclass: RunArray [
    | ends values |
    <comment: 'I keep each run of equal elements once, with the index at which it ends.'>

    RunArray class >> new: size [ ^self new: size withAll: nil ]
    RunArray class >> runs: lengths values: elements [
        | result |
        result := self new.
        lengths with: elements do: [:length :each | result add: each withOccurrences: length].
        ^result
    ]

    initialize [ ends := OrderedCollection new. values := OrderedCollection new ]
    postCopy [ ends := ends copy. values := values copy ]
    species [ ^Array ]

    size [ ^ends isEmpty ifTrue: [0] ifFalse: [ends last] ]
    values [ ^values asArray ]
    runs [ ^#(0) , ends overlappingPairsCollect: [:start :end | end - start] ]
    runsAndValuesDo: aBlock [ self runs with: self values do: aBlock ]
    do: aBlock [
        | run |
        run := 1.
        1 to: self size do: [:index |
            (self isRun: run at: index) ifFalse: [run := self runAt: index].
            aBlock value: (values at: run)]
    ]

    at: index [ ^values at: (self runAt: index) ]
    at: index put: anObject [
        | run |
        self cutAfter: index.
        index > 1 ifTrue: [self cutAfter: index - 1].
        values at: (run := self runAt: index) put: anObject.
        self mergeAfter: run; mergeAfter: run - 1.
        ^anObject
    ]
    add: anObject [ ^self add: anObject withOccurrences: 1 ]
    addLast: anObject [ ^self add: anObject ]
    addLast: anObject times: count [ ^self add: anObject withOccurrences: count ]
    add: anObject withOccurrences: count [
        self checkCount: count.
        count = 0 ifTrue: [^anObject].
        ends addLast: self size + count.
        values addLast: anObject.
        self mergeAfter: ends size - 1.
        ^anObject
    ]

    "Private"
    runAt: index [
        (index isInteger and: [index between: 1 and: self size]) ifFalse: [^self errorSubscriptBounds: index].
        ^ends findBinaryIndex: [:end | index - end] ifNone: [:below :above | above]
    ]
    isRun: run at: index [ ^index <= (ends at: run ifAbsent: [0]) and: [index > (ends at: run - 1 ifAbsent: [0])] ]
    cutAfter: index [
        | run |
        (ends at: (run := self runAt: index)) = index ifTrue: [^self].
        ends add: index beforeIndex: run.
        values add: (values at: run) beforeIndex: run
    ]
    mergeAfter: run [
        ((run between: 1 and: ends size - 1) and: [(values at: run) = (values at: run + 1)]) ifFalse: [^self].
        ends removeAt: run.
        values removeAt: run + 1
    ]
]
