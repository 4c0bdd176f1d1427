"Parts of a sequence, and sequences side by side."
SequenceableCollection extend [
    takeWhile: aBlock [
        "The elements before the first for which the block is false."
        ^self first: (self countWhile: aBlock)
    ]
    dropWhile: aBlock [ "Those from the first for which it is false." ^self allButFirst: (self countWhile: aBlock) ]
    chunksOf: count [
        "An Array of my parts of that size. The last may be shorter."
        (count isInteger and: [count > 0])
            ifFalse: [^InvalidArgument signal: 'A chunk''s size must be a positive Integer, not ' , count printString].
        ^(1 to: self size by: count) collect: [:start | self copyFrom: start to: (start + count - 1 min: self size)]
    ]
    zip: aSequence [
        "An Array of two-element Arrays, as many as the shorter of us has elements."
        ^(1 to: (self size min: aSequence size)) collect: [:index | {self at: index. aSequence at: index}]
    ]

    "Private"
    countWhile: aBlock [
        | index |
        index := self findFirst: [:each | (aBlock value: each) not].
        ^index = 0 ifTrue: [self size] ifFalse: [index - 1]
    ]
]
