Object subclass: RunningTotals [
    | sums |
    <comment: 'I keep the sums of some weights, as a Fenwick tree: changing a weight, adding up the first few and
finding where a total is reached all take logarithmic time. Each of my sums covers as many weights as its
index''s lowest bit.'>

    RunningTotals class >> on: weights [ "Takes over the Array." ^self new setWeights: weights ]

    setWeights: weights [
        sums := weights.
        1 to: sums size do: [:index | | parent |
            (parent := index + (self spanAt: index)) <= sums size
                ifTrue: [sums at: parent incrementBy: (sums at: index)]]
    ]

    at: start incrementBy: amount [
        | index |
        index := start.
        [index <= sums size] whileTrue: [
            sums at: index incrementBy: amount.
            index := index + (self spanAt: index)]
    ]
    totalThrough: index [
        ^index = 0 ifTrue: [0] ifFalse: [(sums at: index) + (self totalThrough: index - (self spanAt: index))]
    ]
    indexReaching: total [
        | index rest |
        index := 0.
        rest := total.
        sums size highBit - 1 to: 0 by: -1 do: [:bit | | next |
            next := index + (1 << bit).
            (next <= sums size and: [(sums at: next) < rest]) ifTrue: [
                rest := rest - (sums at: next).
                index := next]].
        ^index + 1
    ]

    "Private"
    spanAt: index [ ^index bitAnd: index negated ]
]
