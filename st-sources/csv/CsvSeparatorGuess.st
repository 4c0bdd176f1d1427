Object subclass: CsvSeparatorGuess [
    | input sample |
    <comment: 'I find the separator of a table from its first rows, and consume none of them. A comma, a semicolon or a
tab is a candidate if it splits most of those rows. One that splits them all alike wins, and otherwise the one that
splits the most. A tie is ambiguous.'>

    CsvSeparatorGuess class >> for: anInputBuffer [ ^self new setInput: anInputBuffer ]
    CsvSeparatorGuess class >> rowsToSee [ ^30 ]

    setInput: anInputBuffer [
        | most |
        input := anInputBuffer.
        most := 2048.
        [sample := (input peekBytes: most) asString.
         (sample count: [:each | each isLineSeparator]) < (2 * self class rowsToSee) and: [most < (1 << 20) and: [
            input size > most ifTrue: [most := most * 2. true] ifFalse: [input fill]]]] whileTrue
    ]

    ifAmbiguous: aBlock [
        "Answers the separator, or gives the block a complaint."
        | rows scores best winners |
        self isDeclared ifTrue: [^input nextLine last].
        rows := self rowsWithoutQuotedText.
        scores := {$,. $;. Character tab} collect: [:each | each -> (self scoreOf: each in: rows)].
        best := (scores collect: [:each | each value]) max.
        winners := scores select: [:each | each value = best] thenCollect: [:each | each key].
        (winners size = 1 or: [best = 0]) ifTrue: [^winners first].
        ^aBlock value: 'the separator could be ' , (' or ' join: (winners collect: [:each | self nameOf: each]))
            , '; say which with CsvReader''s separator:'
    ]

    "Private"
    isDeclared [
        "Excel reads a first line such as sep=; and so some programs write one."
        ^(sample beginsWith: 'sep=') and: [sample lines first size = 5]
    ]
    rowsWithoutQuotedText [
        | rows |
        rows := (sample copyWithRegex: '(?<![^,;\t\r\n]) *"(?:[^"]++|"")*+("|\z)' matchesReplacedWith: 'text') lines.
        (rows size > 1 and: [sample size < input size or: [input hasEnded not]]) ifTrue: [rows := rows allButLast].
        rows := rows reject: [:each | each allSatisfy: [:character | character == Character space]].
        ^rows first: (rows size min: self class rowsToSee)
    ]
    scoreOf: separator in: rows [
        | counts split |
        counts := rows collect: [:each | each occurrencesOf: separator].
        split := counts count: [:each | each > 0].
        split * 2 <= rows size ifTrue: [^0].
        ^counts asSet size = 1 ifTrue: [rows size + 1] ifFalse: [split]
    ]
    nameOf: separator [ ^#('a comma' 'a semicolon') at: (',;' indexOf: separator) ifAbsent: ['a tab'] ]
]
