Object subclass: MergeSort [
    | sortBlock isStrict |
    <comment: 'I sort stably by a sort block. That must be asked one way round if it is like <= and the other if it is
like <, so I first ask whether it puts an element before itself. I work on copies: a block that fails loses nothing.'>

    MergeSort class >> by: sortBlock [ ^self basicNew setSortBlock: (sortBlock ifNil: [self defaultBlock]) ]
    MergeSort class >> defaultBlock [ ^[:a :b | a <= b] ]

    setSortBlock: aBlock [ sortBlock := aBlock ]

    keeps: a before: b [
        isStrict ifNil: [isStrict := (sortBlock value: a value: a) ifTrue: [false] ifFalse: [true]].
        ^isStrict ifTrue: [(sortBlock value: b value: a) not] ifFalse: [sortBlock value: a value: b]
    ]

    sorted: aCollection [
        | result |
        result := Array withAll: aCollection.
        result size > 1 ifTrue: [self sort: result copy from: 1 to: result size into: result].
        ^result
    ]

    sort: source from: start to: stop into: target [
        "Both arrays begin with the same elements in the range, and swap roles at each level."
        | middle |
        middle := start + stop // 2.
        start < middle ifTrue: [self sort: target from: start to: middle into: source].
        middle + 1 < stop ifTrue: [self sort: target from: middle + 1 to: stop into: source].
        self merge: source from: start at: middle to: stop into: target
    ]

    merge: source from: start at: middle to: stop into: target [
        | left right a b |
        a := source at: (left := start).
        b := source at: (right := middle + 1).
        start to: stop do: [:index |
            (right > stop or: [left <= middle and: [self keeps: a before: b]])
                ifTrue: [
                    target at: index put: a.
                    a := source at: (left := left + 1)]
                ifFalse: [
                    target at: index put: b.
                    (right := right + 1) <= stop ifTrue: [b := source at: right]]]
    ]
]
