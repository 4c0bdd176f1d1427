"Taking Strings apart: words, lines and blank ends."
String extend [
    substrings [ ^self substrings: String separators ]
    substrings: separators [
        "The runs of characters between any of the separators, leaving out empty ones."
        | set |
        set := separators isString ifTrue: [separators] ifFalse: [
            separators isCharacter ifTrue: [separators asString] ifFalse: ['' join: separators]].
        ^self piecesBetween: set
    ]
    piecesBetween: separators [
        | in |
        <primitive: 'textPieces'>
        in := self readStream.
        ^Array streamContents: [:out |
            [in atEnd] whileFalse: [(in upToAnyOf: separators) ifNotEmpty: [:piece | out nextPut: piece]]]
    ]
    findTokens: separators keep: kept [
        "Those separators that are among kept are tokens too."
        | in tokens |
        in := self readStream.
        tokens := OrderedCollection new.
        [in atEnd] whileFalse: [| found |
            (in upToAnyOf: separators do: [:each | found := each]) ifNotEmpty: [:token | tokens add: token].
            (kept includes: found) ifTrue: [tokens add: found asString]].
        ^tokens
    ]
    findTokens: separators [ ^(self substrings: separators) asOrderedCollection ]

    "A line ends with LF, CRLF or CR."
    lines [ ^self readStream lines ]
    linesDo: aBlock [ self readStream linesDo: aBlock ]
    lineCount [ ^self lines size ]
    lineNumber: index [ ^self lines at: index ifAbsent: [nil] ]
    withLineEndings: ending [ ^(self withUnixLineEndings) copyReplaceAll: String lf with: ending ]
    withUnixLineEndings [
        ^(self copyReplaceAll: String crlf with: String lf) copyReplaceAll: Character cr asString with: String lf
    ]
    withInternetLineEndings [ ^self withLineEndings: String crlf ]
    withSqueakLineEndings [ ^self withLineEndings: Character cr asString ]
    withInternalLineEndings [ ^self withUnixLineEndings ]
    withCRs [
        "Each backslash becomes the line end that a stream's cr writes."
        ^self copyReplaceAll: '\' with: String lf
    ]

    trimLeft: leftBlock right: rightBlock [
        | first last |
        first := 1.
        last := self size.
        [first <= last and: [leftBlock value: (self at: first)]] whileTrue: [first := first + 1].
        [first <= last and: [rightBlock value: (self at: last)]] whileTrue: [last := last - 1].
        ^self copyFrom: first to: last
    ]
    trimLeft: aBlock [ ^self trimLeft: aBlock right: [:each | false] ]
    trimRight: aBlock [ ^self trimLeft: [:each | false] right: aBlock ]
    trimBoth: aBlock [ ^self trimLeft: aBlock right: aBlock ]
    trimLeft [ ^self trimLeft: [:each | each isSeparator] ]
    trimRight [ ^self trimRight: [:each | each isSeparator] ]
    trimBoth [ ^self trimBoth: [:each | each isSeparator] ]
    trim [ ^self trimBoth ]
    trimmed [ ^self trimBoth ]
    trimSeparators [ ^self trimBoth ]
    withBlanksTrimmed [ ^self trimBoth ]
    withoutLeadingBlanks [ ^self trimLeft ]
    withoutTrailingBlanks [ ^self trimRight ]
    withoutLeadingDigits [ ^self trimLeft: [:each | each isDigit] ]
    withoutTrailingDigits [ ^self trimRight: [:each | each isDigit] ]
    withSeparatorsCompacted [ ^self copyWithRegex: '\s+' matchesReplacedWith: ' ' ]
    withBlanksCondensed [ ^' ' join: self substrings ]
    withoutSeparators [ ^self reject: [:each | each isSeparator] ]
    withoutTrailingNewlines [ ^self trimRight: [:each | each isLineSeparator] ]
    withoutPrefix: prefix [ ^(self beginsWith: prefix) ifTrue: [self allButFirst: prefix size] ifFalse: [self] ]
    withoutSuffix: suffix [ ^(self endsWith: suffix) ifTrue: [self allButLast: suffix size] ifFalse: [self] ]
    withoutQuoting [
        ^(self size >= 2 and: [self first == self last and: ['''"' includes: self first]])
            ifTrue: [self copyFrom: 2 to: self size - 1]
            ifFalse: [self]
    ]
]
