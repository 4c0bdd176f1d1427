Object subclass: LiteralScanner [
    | stream |
    <comment: 'I read data written as the inside of a literal array. I do not use the compiler, so no text can run as
code.'>

    LiteralScanner class >> scan: aString [ ^(self new on: aString readStream) literalsUpTo: nil ]

    on: aStream [ stream := aStream ]

    literalsUpTo: closer [
        "nil stands for the end of the text."
        ^Array streamContents: [:literals |
            [self skipBlanks. stream peek == closer] whileFalse: [
                stream atEnd ifTrue: [self errorMissing: closer].
                literals nextPut: self nextLiteral].
            stream next]
    ]
    skipBlanks [ [stream skipSeparators; peekFor: $"] whileTrue: [self textUpTo: $"] ]
    nextLiteral [
        | word |
        (stream peekFor: $() ifTrue: [^self literalsUpTo: $)].
        (stream peekFor: $') ifTrue: [^self textUpTo: $'].
        (stream peekFor: $$) ifTrue: [^stream next ifNil: [self errorMissing: 'character']].
        (stream peekFor: $#) ifTrue: [^self nextAfterHash].
        self isAtNumber ifTrue: [^Number readFrom: stream].
        word := self nextWord.
        ^#(nil true false) detect: [:each | each printString = word] ifNone: [word asSymbol]
    ]
    nextAfterHash [
        (stream peekFor: $() ifTrue: [^self literalsUpTo: $)].
        (stream peekFor: $[) ifTrue: [^(self literalsUpTo: $]) asByteArray].
        ^((stream peekFor: $') ifTrue: [self textUpTo: $'] ifFalse: [self nextWord]) asSymbol
    ]
    isAtNumber [
        | start next |
        start := stream position.
        next := stream peekFor: $-; peek.
        stream position: start.
        ^next notNil and: [next isDigit]
    ]
    nextWord [
        "A name, a keyword selector, a binary selector, or any other single character."
        | first |
        first := stream next ifNil: [self errorMissing: 'symbol'].
        ^String streamContents: [:word |
            word nextPut: first.
            [stream atEnd not and: [self does: stream peek continue: first]] whileTrue: [word nextPut: stream next]]
    ]
    does: next continue: first [
        first isSpecial ifTrue: [^next isSpecial].
        ^(first isLetter or: [first == $_]) and: [next isAlphaNumeric or: ['_:' includes: next]]
    ]
    textUpTo: quote [
        "A doubled quote stands for one."
        ^String streamContents: [:text | | next |
            [(next := stream next) == quote and: [(stream peekFor: quote) not]]
                whileFalse: [text nextPut: (next ifNil: [self errorMissing: quote])]]
    ]
    errorMissing: what [ ^InvalidArgument signal: 'The text ends where ', what asString, ' is expected' ]
]
