Object subclass: CsvSeparatorGuess [
    | input sample |
    <comment: 'I find the separator of a table from its first rows, and consume none of them. A comma, a semicolon or a
tab is a candidate if it splits most of those rows. One that splits them all alike wins, and otherwise the one that
splits the most. A tie is ambiguous.'>

    CsvSeparatorGuess class >> for: anInputBuffer [ ^self new setInput: anInputBuffer ]
    CsvSeparatorGuess class >> rowsToSee [ ^30 ]

    setInput: anInputBuffer [
        input := anInputBuffer.
        [sample := input peekBytes: 1 << 20.
         sample size < (1 << 20) and: [(sample occurrencesOf: 10) < self class rowsToSee and: [input fill]]] whileTrue
    ]

    ifAmbiguous: aBlock [
        "Answers the separator, or gives the block a complaint."
        | scores best winners |
        (self declared) ifNotNil: [:separator | ^separator].
        scores := ({$,. $;. Character tab} select: [:each | sample includes: each value])
            collect: [:each | each -> (self scoreOf: each)].
        best := scores inject: 0 into: [:most :each | most max: each value].
        best = 0 ifTrue: [^$,].
        winners := scores select: [:each | each value = best] thenCollect: [:each | each key].
        winners size = 1 ifTrue: [^winners first].
        ^aBlock value: 'the separator could be ' , (' or ' join: (winners collect: [:each | self nameOf: each]))
            , '; say which with CsvReader''s separator:'
    ]

    "Private"
    declared [
        "Excel reads a first line such as sep=; and so some programs write one."
        ((sample beginsWith: 'sep=' asByteArray) and: [sample size > 5 and: [#[10 13] includes: (sample at: 6)]])
            ifFalse: [^nil].
        ^input nextLine last
    ]
    scoreOf: separator [
        | widths split |
        widths := self widthsBy: separator.
        split := widths count: [:each | each > 1].
        split * 2 <= widths size ifTrue: [^0].
        ^widths asSet size = 1 ifTrue: [self class rowsToSee + 1] ifFalse: [split]
    ]
    widthsBy: separator [
        "Of the rows before any that is malformed."
        | rows reader widths row |
        rows := (MemoryStream on: sample) input.
        reader := (CsvReader new setInput: rows) separator: separator.
        widths := OrderedCollection new.
        [widths size < self class rowsToSee and: [(row := reader takeRowFrom: rows) class == Array]]
            whileTrue: [widths addLast: row size].
        ^widths
    ]
    nameOf: separator [ ^#('a comma' 'a semicolon') at: (',;' indexOf: separator) ifAbsent: ['a tab'] ]
]
