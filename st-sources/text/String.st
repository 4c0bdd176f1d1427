ArrayedCollection subclass: String [
    <shape: #byte>
    <comment: 'I am a sequence of Unicode code points. I keep a byte for each until I am given one above 255, and then four. Strings are ordered by code point.'>

    LineEnds := #[10 13] asString.
    Separators := #[32 9 10 11 12 13] asString.

    String class >> cr [ ^self with: Character cr ]
    String class >> lf [ ^self with: Character lf ]
    String class >> crlf [ ^self with: Character cr with: Character lf ]
    String class >> tab [ ^self with: Character tab ]
    String class >> space [ ^self with: Character space ]
    String class >> separators [ ^Separators copy ]
    String class >> lineEnds [ ^LineEnds copy ]
    String class >> value: codePoint [ ^self with: (Character value: codePoint) ]
    String class >> fromString: aString [ ^self withAll: aString ]
    String class >> fromByteArray: bytes [ ^bytes asString ]

    isString [ ^true ]
    isLiteral [ ^true ]
    isAsciiString [ ^self allSatisfy: [:each | each isAscii] ]
    isByteString [ ^self allSatisfy: [:each | each isOctetCharacter] ]
    isWideString [ ^self isByteString not ]
    isAllDigits [ ^self notEmpty and: [self allSatisfy: [:each | each isDigit]] ]
    isAllAlphaNumerics [ ^self notEmpty and: [self allSatisfy: [:each | each isAlphaNumeric]] ]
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
            ifFalse: [self asLowercase threeWayCompareTo: aString asLowercase])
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
        ^sensitive
            ifTrue: [self findString: part startingAt: start]
            ifFalse: [self asLowercase findString: part asLowercase startingAt: start]
    ]
    indexOfSubCollection: part startingAt: start [
        <primitive: 'textFind'>
        ^super indexOfSubCollection: part startingAt: start
    ]
    indexOfAnyOf: characters startingAt: start [
        <primitive: 'textFindAnyOf'>
        ^super indexOfAnyOf: characters startingAt: start
    ]
    includesSubstring: part [ ^self includesSubstring: part caseSensitive: true ]
    includesSubString: part [ ^self includesSubstring: part ]
    includesSubstring: part caseSensitive: sensitive [
        ^part isEmpty or: [(self findString: part startingAt: 1 caseSensitive: sensitive) > 0]
    ]
    beginsWith: prefix caseSensitive: sensitive [
        ^sensitive ifTrue: [self beginsWith: prefix] ifFalse: [self asLowercase beginsWith: prefix asLowercase]
    ]
    endsWith: suffix caseSensitive: sensitive [
        ^sensitive ifTrue: [self endsWith: suffix] ifFalse: [self asLowercase endsWith: suffix asLowercase]
    ]
    match: text [
        "Whether text fits me as a pattern, where * stands for any run of characters and # for any one. Case is ignored."
        ^self asLowercase matchCaseSensitive: text asLowercase
    ]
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

    "Case"
    asUppercase [ <primitive: 'textUppercase' error: why> ^self retry: [self asUppercase] after: why ]
    asLowercase [ <primitive: 'textLowercase' error: why> ^self retry: [self asLowercase] after: why ]
    translateToUppercase [ self replaceFrom: 1 to: self size with: self asUppercase startingAt: 1 ]
    translateToLowercase [ self replaceFrom: 1 to: self size with: self asLowercase startingAt: 1 ]
    capitalized [ ^self isEmpty ifTrue: [self copy] ifFalse: [self first asUppercase asString , self allButFirst] ]
    uncapitalized [ ^self isEmpty ifTrue: [self copy] ifFalse: [self first asLowercase asString , self allButFirst] ]
    asCamelCase [ ^'' join: (self substrings collect: [:word | word capitalized]) ]

    "Converting"
    asString [ ^self ]
    asSymbol [ <primitive: 'textAsSymbol' error: why> ^self primitiveFailed: why ]
    asCharacter [ ^self first ]
    asByteArray [
        "A byte for each Character, as in Latin-1."
        | bytes |
        self isByteString ifFalse: [^EncodingError signal: 'a Character above 255 is not a byte; use utf8Encoded'].
        bytes := ByteArray new: self size.
        1 to: self size do: [:index | bytes at: index put: (self at: index) value].
        ^bytes
    ]
    byteAt: index [ ^(self at: index) value ]
    utf8Encoded [
        <primitive: 'utf8Encoded' error: why>
        why == #badValue ifTrue: [^EncodingError signal: 'a surrogate code point has no UTF-8 form'].
        ^self retry: [self utf8Encoded] after: why
    ]
    asNFC [ ^self normalizedComposing: true ]
    asNFD [ ^self normalizedComposing: false ]
    normalizedComposing: composing [
        <primitive: 'textNormalized' error: why>
        ^self retry: [self normalizedComposing: composing] after: why
    ]

    "As a selector"
    numArgs [
        "How many arguments a message with me for its selector takes; -1 if I am no selector."
        self isEmpty ifTrue: [^-1].
        (self allSatisfy: [:each | each isSpecial]) ifTrue: [^1].
        self isIdentifier ifTrue: [^0].
        ^(self keywords allSatisfy: [:each | each last == $: and: [each allButLast isIdentifier]])
            ifTrue: [self occurrencesOf: $:]
            ifFalse: [-1]
    ]
    isIdentifier [
        ^self notEmpty and: [self first isDigit not and: [self allSatisfy: [:each | each isAlphaNumeric or: [each == $_]]]]
    ]
    keywords [
        | parts |
        parts := self asString splitOn: $:.
        ^(parts allButLast asArray collect: [:each | each , ':']) , ({parts last} reject: [:each | each isEmpty])
    ]
    asMutator [ ^(self asString , ':') asSymbol ]

    "Printing"
    printOn: aStream [ aStream nextPut: $'; nextPutAll: (self asString copyReplaceAll: '''' with: ''''''); nextPut: $' ]
    storeOn: aStream [ self printOn: aStream ]
    displayString [ ^self asString ]
    putOn: aStream [ aStream nextPutAll: self ]
]
