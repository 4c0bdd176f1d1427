Object subclass: Spelling [
    | candidates signatures answers |
    <comment: 'I find the name that a misspelled one was probably meant to be. Each letter that is added, dropped or
changed is one slip, and so is a swap of neighbours. Case does not count, and a longer word may have more slips.'>

    Spelling class >> among: candidates [ ^self new setCandidates: candidates ]
    Spelling class >> nearest: word among: candidates [ ^(self among: candidates) nearest: word ]
    Spelling class >> slipsFrom: typed to: meant [
        ^(0 to: (typed size max: meant size)) detect: [:count |
            self basicNew is: typed from: 1 like: meant from: 1 within: count]
    ]

    setCandidates: names [
        candidates := names asArray select: [:each | each notEmpty and: [each first isLetter]].
        signatures := candidates collect: [:each | self signatureOf: each].
        answers := Dictionary new
    ]

    nearest: word [
        "Nil if none is near."
        ^answers at: word ifAbsentPut: [self bestFor: word among: (self near: word)]
    ]
    nearest: word orElse: otherOrNil [
        "The other is known to be near, and is the answer if it is the nearest."
        ^self bestFor: word among: ({self nearest: word. otherOrNil} copyWithout: nil)
    ]

    "Private"
    near: word [
        | allowed signature near |
        allowed := word size + 3 // 5 min: 3.
        signature := self signatureOf: word.
        near := OrderedCollection new.
        1 to: candidates size do: [:index |
            (self hasAtMost: 2 * allowed bits: ((signatures at: index) bitXor: signature)) ifTrue: [| each |
                each := candidates at: index.
                ((self is: word from: 1 like: each from: 1 within: allowed) and: [each ~= word])
                    ifTrue: [near add: each]]].
        ^near
    ]
    bestFor: word among: near [
        ^near isEmpty ifFalse: [
            near sort detectMin: [:each | (Spelling slipsFrom: word to: each) * 2 + (each size ~= word size) asBit]]
    ]
    is: typed from: typedStart like: meant from: meantStart within: slips [
        | i j |
        i := typedStart.
        j := meantStart.
        (typed size - i - (meant size - j)) abs > slips ifTrue: [^false].
        [self is: typed at: i like: meant at: j] whileTrue: [i := i + 1. j := j + 1].
        (i > typed size or: [j > meant size]) ifTrue: [^true].
        slips = 0 ifTrue: [^false].
        ^(self is: typed from: i + 1 like: meant from: j + 1 within: slips - 1)
            or: [(self is: typed from: i + 1 like: meant from: j within: slips - 1)
            or: [(self is: typed from: i like: meant from: j + 1 within: slips - 1)
            or: [(self is: typed at: i + 1 like: meant at: j) and: [(self is: typed at: i like: meant at: j + 1)
                and: [self is: typed from: i + 2 like: meant from: j + 2 within: slips - 1]]]]]
    ]
    is: typed at: i like: meant at: j [
        ^i <= typed size and: [j <= meant size and: [(typed at: i) asLowercase == (meant at: j) asLowercase]]
    ]
    signatureOf: word [
        "A bit for each letter, in either case. A slip changes at most two, which rules out most words quickly."
        ^word inject: 0 into: [:bits :each | bits bitOr: 1 << (each asLowercase value bitAnd: 31)]
    ]
    hasAtMost: count bits: anInteger [
        | rest |
        rest := anInteger.
        count timesRepeat: [rest := rest bitAnd: rest - 1].
        ^rest = 0
    ]
]
