"Ten programs, each written in two or three natural ways. NAMEWithSOMETHING answers the same as NAME."
Object subclass: UseLink [
    | key value older newer |
    key [ ^key ]
    value [ ^value ]
    key: aKey value: aValue [ key := aKey. value := aValue. older := newer := self ]
    newer [ ^newer ]
    older: aLink [ older := aLink ]
    newer: aLink [ newer := aLink ]
    unlink [ older newer: newer. newer older: older ]
    add: aLink [ aLink older: older; newer: self. older newer: aLink. older := aLink ]
]

Object subclass: Prefix [
    | children count |
    count [ ^count ifNil: [0] ]
    note [ count := self count + 1 ]
    named: letter [ ^(children ifNil: [children := Dictionary new]) at: letter ifAbsentPut: [Prefix new] ]
    numbered: letter [
        | index |
        index := letter value - $a value + 1.
        ^((children ifNil: [children := Array new: 8]) at: index) ifNil: [children at: index put: Prefix new]
    ]
]

Object subclass: Road [
    | from to length |
    from: aTown to: another length: aNumber [ from := aTown. to := another. length := aNumber ]
    from [ ^from ]
    to [ ^to ]
    length [ ^length ]
]

Error subclass: Overdraft [ ]

Object subclass: StackMachine [
    | stack |
    initialize [ stack := OrderedCollection with: 1 ]
    top [ ^stack last ]
    dup [ stack addLast: stack last ]
    seven [ stack addLast: 7 ]
    add [ stack addLast: stack removeLast + stack removeLast \\ 65521 ]
    mul [ stack addLast: stack removeLast * stack removeLast \\ 65521 ]
]

Object subclass: Spellings [
    | dice |
    initialize [ dice := Dice new ]
    word: size [ ^(String new: size) collect: [:each | dice pick: 'abcdefgh'] ]

    editDistance [
        | a b row |
        a := self word: 6000.
        b := self word: 6000.
        row := (0 to: b size) asArray.
        1 to: a size do: [:i | | diagonal |
            diagonal := row at: 1.
            row at: 1 put: i.
            1 to: b size do: [:j | | best |
                best := diagonal + ((a at: i) = (b at: j) ifTrue: [0] ifFalse: [1]).
                diagonal := row at: j + 1.
                row at: j + 1 put: (best min: (diagonal min: (row at: j)) + 1)]].
        ^row last
    ]
    editDistanceWithStreams [
        | a b row |
        a := self word: 6000.
        b := self word: 6000.
        row := (0 to: b size) asArray.
        a withIndexDo: [:x :i |
            row := Array new: row size streamContents: [:out | | left |
                out nextPut: (left := i).
                b withIndexDo: [:y :j |
                    left := {left + 1. (row at: j + 1) + 1. (row at: j) + (x = y) not asBit} min.
                    out nextPut: left]]].
        ^row last
    ]

    huffman [ ^self huffmanUsing: [Heap sortBlock: [:a :b | a key <= b key]] ]
    huffmanWithSortedCollection [ ^self huffmanUsing: [SortedCollection sortBlock: [:a :b | a key <= b key]] ]
    huffmanUsing: newQueue [
        ^(1 to: 600) inject: 0 into: [:bits :round | | queue cost |
            queue := newQueue value.
            1000 timesRepeat: [queue add: (dice roll: 10000) -> nil].
            cost := 0.
            [queue size > 1] whileTrue: [| one other |
                one := queue removeFirst.
                other := queue removeFirst.
                cost := cost + (queue add: one key + other key -> {one. other}) key].
            bits + cost]
    ]

    soup [ ^((1 to: 4000) collect: [:each | (dice roll: 100) @ (dice roll: 100)]) asSet ]
    life [
        | cells |
        cells := self soup.
        200 timesRepeat: [| counts next |
            counts := Dictionary new.
            cells do: [:cell |
                -1 to: 1 do: [:dx |
                    -1 to: 1 do: [:dy | | near |
                        near := cell + (dx @ dy).
                        near = cell ifFalse: [counts at: near put: (counts at: near ifAbsent: [0]) + 1]]]].
            next := Set new.
            counts keysAndValuesDo: [:cell :n |
                (n = 3 or: [n = 2 and: [cells includes: cell]]) ifTrue: [next add: cell]].
            cells := next].
        ^cells size
    ]
    lifeWithBag [
        ^((1 to: 200) inject: self soup into: [:cells :generation | | near |
            near := Bag new.
            cells do: [:cell | near addAll: cell eightNeighbors].
            near asSet select: [:cell |
                (near occurrencesOf: cell) = 3 or: [(near occurrencesOf: cell) = 2 and: [cells includes: cell]]]]) size
    ]

    cache [
        | links ring hits |
        links := Dictionary new.
        ring := UseLink new key: nil value: nil.
        hits := 0.
        3000000 timesRepeat: [| key link |
            key := dice roll: 20000.
            (link := links at: key ifAbsent: [nil])
                ifNil: [link := links at: key put: (UseLink new key: key value: key * 2)]
                ifNotNil: [hits := hits + 1. link unlink].
            ring add: link.
            links size > 5000 ifTrue: [(links removeKey: ring newer key) unlink]].
        ^hits
    ]
    cacheWithOrderedDictionary [
        | values hits |
        values := OrderedDictionary new.
        hits := 0.
        3000000 timesRepeat: [| key |
            key := dice roll: 20000.
            (values removeKey: key ifAbsent: [nil]) ifNotNil: [hits := hits + 1].
            values at: key put: key * 2.
            values size > 5000 ifTrue: [values removeKey: (values keyAtIndex: 1)]].
        ^hits
    ]

    ledger [
        ^self transfersBy: [:balances :from :amount |
            (balances at: from) >= amount and: [balances at: from put: (balances at: from) - amount. true]]
    ]
    ledgerWithExceptions [
        ^self transfersBy: [:balances :from :amount |
            [(balances at: from) < amount ifTrue: [Overdraft signal].
             balances at: from put: (balances at: from) - amount.
             true] on: Overdraft do: [:error | false]]
    ]
    transfersBy: withdraw [
        | balances |
        balances := Array new: 1000 withAll: 10000.
        ^(1 to: 10000000) count: [:each | | from to amount |
            from := dice roll: 1000.
            to := dice roll: 1000.
            amount := dice roll: 100.
            (withdraw value: balances value: from value: amount)
                and: [balances at: to put: (balances at: to) + amount. true]]
    ]

    prefixes [ ^self prefixesBy: [:prefix :letter | prefix numbered: letter] ]
    prefixesWithDictionaries [ ^self prefixesBy: [:prefix :letter | prefix named: letter] ]
    prefixesBy: step [
        | root |
        root := Prefix new.
        ^(1 to: 1500000) sum: [:each | ((self word: (dice roll: 6)) inject: root into: step) note; count]
    ]

    roads [ ^self spanningTreeBy: [:all | all sort: [:a :b | a length <= b length]] ]
    roadsWithSortFunction [ ^self spanningTreeBy: [:all | all sort: #length ascending] ]
    roadsWithSortedCollection [ ^self spanningTreeBy: [:all | all asSortedCollection: [:a :b | a length < b length]] ]
    spanningTreeBy: sorter [
        | parents find all |
        parents := (1 to: 100000) asArray.
        find := [:start | | town |
            town := start.
            [(parents at: town) = town] whileFalse: [town := parents at: town put: (parents at: (parents at: town))].
            town].
        all := (1 to: 600000) collect: [:each |
            Road new from: (dice roll: 100000) to: (dice roll: 100000) length: (dice roll: 1000000)].
        ^(sorter value: all) inject: 0 into: [:sum :road | | a b |
            (a := find value: road from) = (b := find value: road to)
                ifTrue: [sum]
                ifFalse: [parents at: a put: b. sum + road length]]
    ]

    integral [
        | sum |
        sum := 0.0.
        1 to: 60000000 do: [:i | | x | x := (i - 0.5) / 60000000. sum := sum + (1 - (x * x)) sqrt].
        ^(sum / 15) rounded
    ]
    integralWithBlocks [
        | f |
        f := [:x | (1 - x squared) sqrt].
        ^(((1 to: 60000000) inject: 0 into: [:sum :i | sum + (f value: (i - 0.5) / 60000000)]) / 15) rounded
    ]
    integralWithPowers [ ^(((1 to: 60000000) sum: [:i | (1 - ((i - 0.5) / 60000000 ** 2)) sqrt]) / 15) rounded ]

    crcTable [
        ^(0 to: 255) collect: [:byte |
            (1 to: 8) inject: byte into: [:c :bit | c odd ifTrue: [c >> 1 bitXor: 16rEDB88320] ifFalse: [c >> 1]]]
    ]
    bytes [ ^(ByteArray new: 1000000) collect: [:each | (dice roll: 256) - 1] ]
    checksum [
        | table bytes crc |
        table := self crcTable.
        bytes := self bytes.
        crc := 16rFFFFFFFF.
        50 timesRepeat: [
            1 to: bytes size do: [:i |
                crc := (table at: ((crc bitXor: (bytes at: i)) bitAnd: 255) + 1) bitXor: (crc bitShift: -8)]].
        ^crc
    ]
    checksumWithStreams [
        | table bytes crc |
        table := self crcTable.
        bytes := self bytes.
        crc := (2 raisedTo: 32) - 1.
        50 timesRepeat: [| in |
            in := bytes readStream.
            [in atEnd] whileFalse: [crc := (table at: (crc bitXor: in next) \\ 256 + 1) bitXor: crc // 256]].
        ^crc
    ]

    machine [
        ^self runBy: [:machine :op |
            op caseOf: {
                [#dup] -> [machine dup]. [#seven] -> [machine seven]. [#add] -> [machine add]. [#mul] -> [machine mul]}]
    ]
    machineWithPerform [ ^self runBy: [:machine :op | machine perform: op] ]
    machineWithTable [
        | table |
        table := Dictionary newFromPairs: {
            #dup. [:m | m dup]. #seven. [:m | m seven]. #add. [:m | m add]. #mul. [:m | m mul]}.
        ^self runBy: [:machine :op | (table at: op) value: machine]
    ]
    runBy: step [
        | code machine |
        code := (1 to: 500) flatCollect: [:each | {dice pick: #(dup seven). dice pick: #(add mul)}].
        machine := StackMachine new.
        20000 timesRepeat: [code do: [:op | step value: machine value: op]].
        ^machine top
    ]
]
