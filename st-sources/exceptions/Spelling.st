Object subclass: Spelling [
    <comment: 'I find the name that a misspelled one was probably meant to be.'>

    Spelling class >> nearest: word among: candidates [
        "Nil if none is near. Case does not count, and a longer word may have more slips."
        | allowed slips near |
        allowed := word size + 3 // 5 min: 3.
        slips := [:each | self slipsFrom: word asLowercase to: each asLowercase].
        near := candidates asArray select: [:each |
            each ~= word and: [each first isLetter and: [
                (each size - word size) abs <= allowed and: [(slips value: each) <= allowed]]]].
        ^near isEmpty ifFalse: [near sort detectMin: [:each | (slips value: each) * 2 + (each size ~= word size) asBit]]
    ]

    Spelling class >> slipsFrom: typed to: meant [
        "Each letter added, dropped or changed is one, and so is a swap of neighbours."
        | older old row |
        row := (0 to: meant size) asArray.
        1 to: typed size do: [:i |
            older := old.
            old := row.
            row := Array new: meant size + 1 withAll: i.
            1 to: meant size do: [:j | | slips |
                slips := (old at: j) + ((typed at: i) ~= (meant at: j)) asBit.
                slips := slips min: ((old at: j + 1) min: (row at: j)) + 1.
                (i > 1 & (j > 1) and: [(typed at: i) = (meant at: j - 1) and: [(typed at: i - 1) = (meant at: j)]])
                    ifTrue: [slips := slips min: (older at: j - 1) + 1].
                row at: j + 1 put: slips]].
        ^row last
    ]
]
