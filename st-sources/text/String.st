ArrayedCollection subclass: String [
    <shape: #byte>
    <comment: 'I am a sequence of Unicode code points. I keep a byte for each until I am given one above 255, and then
four. Strings are ordered by code point.'>

    LineEnds := #[10 13] asString.
    Separators := #[32 9 10 11 12 13] asString.

    String class >> cr [ "A line end, as in a literal and as cr writes on a stream: a line feed." ^self lf ]
    String class >> lf [ ^self with: Character lf ]
    String class >> nl [ ^self lf ]
    String class >> crlf [ ^self with: Character cr with: Character lf ]
    String class >> tab [ ^self with: Character tab ]
    String class >> space [ ^self with: Character space ]
    String class >> separators [ ^Separators copy ]
    String class >> lineEnds [ ^LineEnds copy ]
    String class >> value: codePoint [ ^self with: (Character value: codePoint) ]
    String class >> fromString: aString [ ^self withAll: aString ]
    String class >> fromByteArray: bytes [ ^bytes asString ]
    String class >> findFirstInString: aString inSet: table startingAt: start [
        "The table has a byte for each of the first 256 Characters, which is not 0 for those sought."
        ^aString findFirst: [:each | (table at: each value + 1 ifAbsent: [0]) ~= 0] startingAt: start
    ]

    isString [ ^true ]
    isLiteral [ ^true ]
    isAsciiString [ ^self allSatisfy: [:each | each isAscii] ]
    isByteString [ ^self allSatisfy: [:each | each isOctetCharacter] ]
    isAllDigits [ ^self notEmpty and: [self allSatisfy: [:each | each isDigit]] ]
    isAllAlphaNumerics [ ^self notEmpty and: [self allSatisfy: [:each | each isAlphaNumeric]] ]
    isAllLetters [ ^self notEmpty and: [self allSatisfy: [:each | each isLetter]] ]
    isAllSeparators [ ^self allSatisfy: [:each | each isSeparator] ]
    startsWithDigit [ ^self notEmpty and: [self first isDigit] ]
    endsWithDigit [ ^self notEmpty and: [self last isDigit] ]

    "Comparing"
    = other [ <primitive: 'textEqual'> ^false ]
    hash [ <primitive: 'textHash'> ]
    threeWayCompareTo: aString [
        "-1, 0 or 1."
        <primitive: 'textCompare'>
        ^InvalidArgument signal: 'a String cannot be compared with ' , aString printString
    ]
    < aString [ ^(self threeWayCompareTo: aString) < 0 ]
    <= aString [ ^(self threeWayCompareTo: aString) <= 0 ]
    > aString [ ^(self threeWayCompareTo: aString) > 0 ]
    >= aString [ ^(self threeWayCompareTo: aString) >= 0 ]
    max: aString [ ^self > aString ifTrue: [self] ifFalse: [aString] ]
    min: aString [ ^self < aString ifTrue: [self] ifFalse: [aString] ]
    between: low and: high [ ^self >= low and: [self <= high] ]
    compare: aString [ ^self compare: aString caseSensitive: false ]
    compare: aString caseSensitive: sensitive [
        "1, 2 or 3 as I come before aString, with it or after it."
        ^2 + (sensitive
            ifTrue: [self threeWayCompareTo: aString]
            ifFalse: [self asCaseFolded threeWayCompareTo: aString asCaseFolded])
    ]
    sameAs: aString [ ^(self compare: aString) = 2 ]
    caseInsensitiveLessOrEqual: aString [ ^(self compare: aString) <= 2 ]
    caseSensitiveLessOrEqual: aString [ ^self <= aString ]

    "Searching"
    indexOf: aCharacter startingAt: start [ <primitive: 'indexOfBits'> ^super indexOf: aCharacter startingAt: start ]
    holds: part at: start [ <primitive: 'textHoldsAt'> ^super holds: part at: start ]
    findString: part startingAt: start [
        ^self indexOfSubCollection: part startingAt: start
    ]
    findString: part [ ^self findString: part startingAt: 1 ]
    findString: part startingAt: start caseSensitive: sensitive [
        "Folds the case of ever longer stretches, so that a near match costs little."
        | first length |
        sensitive ifTrue: [^self findString: part startingAt: start].
        first := start max: 1.
        length := part size + 32.
        [| stop stretch index |
            stop := first + length min: self size.
            stretch := self copyFrom: first to: stop.
            index := stretch asCaseFolded findString: part asCaseFolded.
            index > 0 ifTrue: [^first - 1 + (stretch indexFoldedTo: index)].
            stop = self size ifTrue: [^0].
            length := length * 4] repeat
    ]
    indexOfSubCollection: part startingAt: start [
        <primitive: 'textFind'>
        ^super indexOfSubCollection: part startingAt: start
    ]
    indexOfAnyOf: characters startingAt: start [
        <primitive: 'textFindAnyOf'>
        ^super indexOfAnyOf: characters startingAt: start
    ]
    findLastOccurrenceOfString: part startingAt: start [
        | last |
        part size > 32 ifTrue: [
            last := 0.
            self indicesOfSubCollection: part startingAt: start do: [:index | last := index].
            ^last].
        self size - part size + 1 to: start by: -1 do: [:index | (self holds: part at: index) ifTrue: [^index]].
        ^0
    ]
    allRangesOfSubstring: part [
        "A search from each occurrence is quicker, but would compare a long part that overlaps itself again and again."
        | ranges add index |
        ranges := OrderedCollection new.
        add := [:start | ranges add: (start to: start + part size - 1)].
        index := 0.
        part size > 32
            ifTrue: [self indicesOfSubCollection: part startingAt: 1 do: add]
            ifFalse: [[(index := self findString: part startingAt: index + 1) > 0] whileTrue: [add value: index]].
        ^ranges
    ]
    occurrencesOfString: part [ ^(self allRangesOfSubstring: part) size ]
    findAnySubstring: parts startingAt: start [
        "Past my end if there is none."
        | strings initials index |
        strings := (parts asArray collect: #asString) select: #notEmpty.
        initials := strings collect: #first as: String.
        index := (start max: 1) - 1.
        [(index := self indexOfAnyOf: initials startingAt: index + 1) > 0] whileTrue: [
            (strings anySatisfy: [:each | self includesSubstring: each at: index]) ifTrue: [^index]].
        ^self size + 1
    ]
    includesSubstring: part at: index [
        ^index >= 1 and: [index + part size - 1 <= self size and: [self holds: part at: index]]
    ]
    charactersExactlyMatching: aString [
        "The length of the prefix that we share."
        1 to: (self size min: aString size) do: [:index |
            (self at: index) == (aString at: index) ifFalse: [^index - 1]].
        ^self size min: aString size
    ]
    findDelimiters: characters startingAt: start [
        ^self indexOfAnyOf: characters startingAt: start ifAbsent: [self size + 1]
    ]
    skipDelimiters: characters startingAt: start [
        start to: self size do: [:index | (characters includes: (self at: index)) ifFalse: [^index]].
        ^self size + 1
    ]
    includesSubstring: part [ ^self includesSubstring: part caseSensitive: true ]
    includesSubstring: part caseSensitive: sensitive [
        ^part isEmpty or: [(self findString: part startingAt: 1 caseSensitive: sensitive) > 0]
    ]
    beginsWith: prefix caseSensitive: sensitive [
        sensitive ifTrue: [^self beginsWith: prefix].
        ^prefix asCaseFolded in: [:folded | (self first: (folded size min: self size)) asCaseFolded beginsWith: folded]
    ]
    endsWith: suffix caseSensitive: sensitive [
        sensitive ifTrue: [^self endsWith: suffix].
        ^suffix asCaseFolded in: [:folded | (self last: (folded size min: self size)) asCaseFolded endsWith: folded]
    ]
    match: text [
        "Whether text fits me as a pattern, where * stands for any run of characters and # for any one. Case is
         ignored."
        ^self asSimplyCaseFolded matchCaseSensitive: text asSimplyCaseFolded
    ]
    match: text ignoreCase: ignore [ ^ignore ifTrue: [self match: text] ifFalse: [self matchCaseSensitive: text] ]
    matchCaseSensitive: text [
        "Only the latest * need ever take more of the text."
        | mine its star resume |
        mine := its := 1.
        [its <= text size] whileTrue: [| wanted |
            wanted := self at: mine ifAbsent: [nil].
            wanted == $*
                ifTrue: [star := mine := mine + 1. resume := its]
                ifFalse: [(wanted == $# or: [wanted == (text at: its)])
                    ifTrue: [mine := mine + 1. its := its + 1]
                    ifFalse: [mine := star ifNil: [^false]. its := resume := resume + 1]]].
        ^(self copyFrom: mine to: self size) allSatisfy: [:each | each == $*]
    ]

    "Copying"
    , more [ <primitive: 'textConcatenate'> ^super , more ]
    copyFrom: start to: stop [ <primitive: 'textCopy'> ^super copyFrom: start to: stop ]
    replaceString: old withString: new [ ^self copyReplaceAll: old with: new ]
    onlyLetters [ ^self select: [:each | each isLetter] ]

    "Case"
    asUppercase [ <primitive: 'textUppercase' error: why> ^self retry: [self asUppercase] after: why ]
    asLowercase [ <primitive: 'textLowercase' error: why> ^self retry: [self asLowercase] after: why ]
    asCaseFolded [
        "What is compared when case is ignored. As Unicode defines it, it may be longer: ß becomes ss."
        <primitive: 'textFolded' error: why>
        ^self retry: [self asCaseFolded] after: why
    ]
    asSimplyCaseFolded [
        "The same, but a character for each of mine."
        <primitive: 'textFoldedSimply' error: why>
        ^self retry: [self asSimplyCaseFolded] after: why
    ]
    translateToUppercase [ self replaceFrom: 1 to: self size with: self asUppercase startingAt: 1 ]
    translateToLowercase [ self replaceFrom: 1 to: self size with: self asLowercase startingAt: 1 ]
    capitalized [ ^self isEmpty ifTrue: [self copy] ifFalse: [self first asUppercase asString , self allButFirst] ]
    uncapitalized [ ^self isEmpty ifTrue: [self copy] ifFalse: [self first asLowercase asString , self allButFirst] ]
    splitCamelCase [ ^self piecesCutWhere: [:a :b | a isUppercase not and: [b isUppercase]] ]
    asCamelCase [ ^'' join: (self substrings collect: [:word | word capitalized]) ]

    "Converting"
    asString [ ^self ]
    asSymbol [ <primitive: 'textAsSymbol' error: why> ^self primitiveFailed: why ]
    parseLiterals [ ^LiteralScanner scan: self ]
    asCharacter [ ^self first ]

    "As a selector"
    numArgs [
        "How many arguments a message with me for its selector takes; -1 if I am no selector."
        self isEmpty ifTrue: [^-1].
        ((self allSatisfy: [:each | each isSpecial]) or: [#('^' ':') includes: self]) ifTrue: [^1].
        self isIdentifier ifTrue: [^0].
        self last == $: ifFalse: [^-1].
        self inject: $: into: [:previous :each |
            (each isLetter or: [each == $_ or: [previous ~~ $: and: [each isDigit or: [each == $:]]]]) ifFalse: [^-1].
            each].
        ^self occurrencesOf: $:
    ]
    isIdentifier [
        (self isEmpty or: [self first isDigit]) ifTrue: [^false].
        ^self allSatisfy: [:each | each isAlphaNumeric or: [each == $_]]
    ]
    keywords [
        | parts |
        parts := self asString splitOn: $:.
        ^(parts allButLast asArray collect: [:each | each , ':']) , ({parts last} reject: [:each | each isEmpty])
    ]
    asMutator [ ^(self asString , ':') asSymbol ]

    "Printing"
    printOn: aStream [
        aStream nextPut: $'.
        aStream nextPutAll: ((self includes: $') ifTrue: [self copyReplaceAll: '''' with: ''''''] ifFalse: [self]).
        aStream nextPut: $'
    ]
    displayString [ ^self asString ]
    putOn: aStream [ aStream nextPutAll: self ]

    "Private"
    indexFoldedTo: index [
        "Which of my characters gives the one at that index of my folding."
        | length |
        self asCaseFolded size = self size ifTrue: [^index].
        length := 0.
        ^self findFirst: [:each | (length := length + each asString asCaseFolded size) >= index]
    ]
]
