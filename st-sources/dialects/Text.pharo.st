"Pharo's, Squeak's and Cuis's names for text."

String extend [
    isWideString [ ^self isByteString not ]
    includesSubString: part [ ^self includesSubstring: part ]
    asClass [ ^Smalltalk at: self asSymbol ]
    asClassIfAbsent: aBlock [ ^Smalltalk at: self asSymbol ifAbsent: aBlock ]
    asWideString [ ^self asString ]
    translated [ "There is one language." ^self ]
    asText [ ^Text fromString: self ]
    String class >> newLineString [ ^self lf ]
    String class >> lfString [ ^self lf ]
    String class >> crlfString [ ^self crlf ]
    String class >> fromUtf8Bytes: bytes [ ^bytes utf8Decoded ]
    asUtf8Bytes [ ^self utf8Encoded ]
    asByteString [ ^self asString ]
    asOctetString [ ^self asString ]
    isOctetString [ ^self isByteString ]
    isAscii [ ^self isAsciiString ]
    byteSize [ ^self isByteString ifTrue: [self size] ifFalse: [4 * self size] ]
    asUUID [ ^UUID fromString: self ]
    asPlural [ ^self asPluralBasedOn: 2 ]
    article [ ^self first isVowel ifTrue: ['an'] ifFalse: ['a'] ]
    asSnakeCase [ ^'_' join: self substrings ]
    asLegalSelector [
        ^((self select: #isAlphaNumeric) ifEmpty: ['v'])
            in: [:it | it first isLetter ifTrue: [it uncapitalized] ifFalse: ['v' , it]]
    ]
    isValidSelector [ ^self numArgs >= 0 ]
    withFirstCharacterDownshifted [ ^self uncapitalized ]
    withoutPeriodSuffix [ ^self withoutSuffix: '.' ]
    withNewLines [ ^self withCRs ]
    withCuisLineEndings [ ^self withUnixLineEndings ]
    withPlatformLineEndings [ ^self withUnixLineEndings ]
    truncateWithEllipsisTo: limit [ ^self truncateWithElipsisTo: limit ]
    encodeForHTTP [ ^self urlEncoded ]
    unescapePercents [ ^self urlDecoded ]
    endsWithAColon [ ^self endsWith: ':' ]
    numericSuffix [ ^self stemAndNumericSuffix second ]
    stemAndNumericSuffix [
        ^self withoutTrailingDigits in: [:stem | {stem. (self allButFirst: stem size) asUnsignedInteger ifNil: [0]}]
    ]
    copyUpToSubstring: part [ ^self readStream upToAll: part ]
    copyReplaceTokens: old with: new [
        "Only whole words."
        ^self copyWithRegex: '\b' , old escapeRegex , '\b' matchesTranslatedUsing: [:each | new]
    ]
    translateWith: table [
        "In place. The table has a Character for each code from 0."
        self replace: [:each | table at: each value + 1 ifAbsent: [each]]
    ]
    lineIndicesDo: aBlock [
        "The block takes where a line starts, where its text ends, and where its line end does."
        '[^\r\n]*(\r\n?|\n)|[^\r\n]+' asRegex in: self matchesDo: [:match |
            aBlock value: match from value: match to - (match at: 1) size value: match to]
    ]
    displayProgressFrom: least to: most during: aBlock [ "Shows nothing." ^aBlock cull: ValueHolder new ]
    withBlanksTrimmed [ ^self trimBoth ]
    withoutLeadingBlanks [ ^self trimLeft ]
    withoutTrailingBlanks [ ^self trimRight ]
    withBlanksCondensed [ ^' ' join: self substrings ]
    withSqueakLineEndings [ ^self withLineEndings: Character cr asString ]
]

Character class extend [
    leadingChar: language code: code [ "Squeak's tag for a language is dropped." ^self value: code ]
    newLineCharacter [ ^self lf ]
    formFeed [ ^self newPage ]
    numericValue: code [ ^self value: code ]
    home [ ^self value: 1 ]
    enter [ ^self value: 3 ]
    end [ ^self value: 4 ]
    insert [ ^self value: 5 ]
    pageUp [ ^self value: 11 ]
    pageDown [ ^self value: 12 ]
    arrowLeft [ ^self value: 28 ]
    arrowRight [ ^self value: 29 ]
    arrowUp [ ^self value: 30 ]
    arrowDown [ ^self value: 31 ]
]

Regex class extend [
    for: aRegex [ "For what RxParser answers." ^aRegex copy ]
]

Object subclass: RxParser [
    <comment: 'In Pharo I am the first of two steps from text to a matcher. Here a Regex is both.'>

    RxParser class >> preferredMatcherClass [ ^Regex ]
    RxParser class >> parse: aString [ ^aString asRegex ]

    parse: aString [ ^aString asRegex ]
]

Symbol extend [
    precedence [ ^self isUnary ifTrue: [1] ifFalse: [self isBinary ifTrue: [2] ifFalse: [3]] ]
    argumentCount [ ^self numArgs ]
    isSetter [ ^self isKeyword and: [self numArgs = 1] ]
    asSimpleSetter [ ^self asMutator ]
    asSimpleGetter [ ^(self asString withoutSuffix: ':') asSymbol ]
]

Character extend [
    numericValue [ ^self value ]
    leadingChar [ ^0 ]
    hex [ ^self value printString: 16 ]
    isHexDigit [ ^self isAscii and: [self isDigit: 16] ]
    tokenish [ ^self isValidInIdentifiers or: [self == $:] ]
    isValidInIdentifiers [ ^self isAlphaNumeric or: [self == $_] ]
    isValidStartOfIdentifiers [ ^self isLetter or: [self == $_] ]
]
