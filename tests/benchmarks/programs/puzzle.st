"Three searches: sliding tiles breadth first, the cheapest way over a terrain, and queens by backtracking."
Object subclass: TilePuzzle [
    | distances |

    neighborsOf: board [
        | hole targets |
        hole := board indexOf: 0.
        targets := OrderedCollection new.
        hole > 3 ifTrue: [targets add: hole - 3].
        hole < 7 ifTrue: [targets add: hole + 3].
        hole \\ 3 = 1 ifFalse: [targets add: hole - 1].
        hole \\ 3 = 0 ifFalse: [targets add: hole + 1].
        ^targets collect: [:each | board copy swap: hole with: each; yourself]
    ]
    exploreFrom: start [
        | queue |
        distances := Dictionary new.
        distances at: start put: 0.
        queue := OrderedCollection with: start.
        [queue isEmpty] whileFalse: [| board |
            board := queue removeFirst.
            (self neighborsOf: board) do: [:each |
                (distances includesKey: each) ifFalse: [
                    distances at: each put: (distances at: board) + 1.
                    queue addLast: each]]]
    ]
    report [ ^'{1} boards, at most {2} moves' format: {distances size. distances values max} ]
]

Object subclass: Terrain [
    | costs corner |

    Terrain class >> size: size dice: dice [ ^self new fill: size with: dice ]

    fill: size with: dice [
        corner := size @ size.
        costs := Dictionary new.
        1 to: size do: [:y | 1 to: size do: [:x | costs at: x @ y put: (dice roll: 9)]]
    ]
    stepsFrom: place [
        ^({1 @ 0. 0 @ 1. -1 @ 0. 0 @ -1} collect: [:each | place + each]) select: [:each | costs includesKey: each]
    ]
    cheapestCrossing [
        | frontier settled |
        frontier := SortedCollection sortBlock: [:a :b | a key <= b key].
        frontier add: 0 -> (1 @ 1).
        settled := Set new.
        [frontier notEmpty] whileTrue: [| next |
            next := frontier removeFirst.
            next value = corner ifTrue: [^next key].
            (settled includes: next value) ifFalse: [
                settled add: next value.
                (self stepsFrom: next value) do: [:each |
                    (settled includes: each) ifFalse: [frontier add: next key + (costs at: each) -> each]]]].
        ^self error: 'There is no way across'
    ]
]

Object subclass: Queens [
    | size placed |

    Queens class >> size: size [ ^self new setSize: size ]

    setSize: anInteger [
        size := anInteger.
        placed := OrderedCollection new
    ]
    isSafe: column [
        placed withIndexDo: [:other :row |
            (other = column or: [(other - column) abs = (placed size + 1 - row)]) ifTrue: [^false]].
        ^true
    ]
    solutions [
        placed size = size ifTrue: [^1].
        ^((1 to: size) select: [:each | self isSafe: each]) inject: 0 into: [:sum :column | | found |
            placed addLast: column.
            found := self solutions.
            placed removeLast.
            sum + found]
    ]
]

dice := Dice new.
Scale timesRepeat: [| tiles |
    tiles := TilePuzzle new.
    tiles exploreFrom: #(1 2 3 4 5 6 7 8 0) copy.
    tiles report displayNl.
    (Terrain size: 300 dice: dice) cheapestCrossing printNl.
    (Queens size: 10) solutions printNl].
