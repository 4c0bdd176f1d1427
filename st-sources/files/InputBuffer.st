FileBuffer subclass: InputBuffer [
    | ended found line base file refusedAt refusedUpTo unread |
    <comment: 'I read ahead in a file, and give its contents as bytes or as text. Text is UTF-8, has no byte-order mark,
and ends each line with LF whatever the file does. base is the position in the file of my first byte; found says whether
the last text taken ended at its delimiter. Bytes that were refused as text stay in place, to be read as binary, until
text is asked for again. A read that is cut short while it waits leaves what it had in unread, for the next.'>

    file: aFileStream at: position [
        file := aFileStream.
        base := position.
        start := end := 0.
        ended := false.
        refusedAt := unread := nil.
        line := position = 0 ifTrue: [1] ifFalse: [nil]
    ]
    holdAll: aByteArray [
        bytes := aByteArray.
        end := bytes size.
        ended := true
    ]

    file [ ^file ]
    position [ ^base + start ]
    line [ "Nil if I have not read from the start." ^line ]
    hasEnded [ ^ended ]
    moveTo: position [
        "Answers whether I hold it."
        (position between: base and: base + end) ifFalse: [^false].
        start := position - base.
        refusedAt := nil.
        line := position = 0 ifTrue: [1] ifFalse: [nil].
        ^true
    ]

    "Bytes"
    atEnd [ ^start >= end and: [self fill not] ]
    peekByte [ ^self atEnd ifTrue: [nil] ifFalse: [bytes at: start + 1] ]
    nextByte [ ^self atEnd ifTrue: [nil] ifFalse: [bytes at: (start := start + 1)] ]
    nextBytes: count [
        | pieces left |
        count <= self size ifTrue: [^self takeBytes: (count max: 0)].
        pieces := OrderedCollection new.
        left := count.
        [[left = 0 or: [self atEnd]] whileFalse: [left := left - (pieces addLast: (self takeBytes: left)) size]]
            ifCurtailed: [self putBack: pieces line: line].
        ^pieces size = 1 ifTrue: [pieces first] ifFalse: [ByteArray new join: pieces]
    ]

    "Text"
    atEndOfText [
        unread ifNotNil: [self takeBackUnread].
        base + start = 0 ifTrue: [self skipByteOrderMark].
        refusedAt ifNotNil: [self skipRefused].
        ^self atEnd
    ]
    nextCharacter [
        <primitive: 'bufferTakeCharacter'>
        ^self atEndOfText ifTrue: [nil] ifFalse: [(self textUpTo: nil limit: 1) first]
    ]
    peekCharacter [
        | position oldLine next |
        <primitive: 'bufferPeekCharacter'>
        self atEndOfText ifTrue: [^nil].
        position := base + start.
        oldLine := line.
        next := [self nextCharacter] ensure: [refusedAt := nil].
        start := position - base.
        line := oldLine.
        ^next
    ]
    nextLine [
        <primitive: 'bufferTakeLine'>
        ^self atEndOfText ifTrue: [nil] ifFalse: [self textUpTo: Character lf limit: SmallInteger maxVal]
    ]
    nextText: count upTo: delimiter [
        ^(count = 0 or: [self atEndOfText]) ifTrue: [String new] ifFalse: [self textUpTo: delimiter limit: count]
    ]
    nextAvailableText: count [
        ^self atEndOfText ifTrue: [String new] ifFalse: [
            (self take: count upTo: nil) ifEmpty: [self nextText: (count min: 1) upTo: nil]]
    ]

    "Filling"
    fill [
        "Answers whether more bytes came."
        ended ifTrue: [^false].
        unread ifNotNil: [^self takeBackUnread].
        bytes size - end < (bytes size // 4) ifTrue: [self makeRoom].
        ended := self readMore = 0.
        ^ended not
    ]
    readFrom: descriptor [
        "Answers how many bytes came, nil if none have yet, or else why not."
        <primitive: 'bufferRead' error: why>
        ^why
    ]

    "Private"
    readMore [ ^file fill: self ]
    textUpTo: delimiter limit: count [
        | text pieces left firstLine |
        firstLine := line.
        text := self take: count upTo: delimiter.
        (found or: [text size = count]) ifTrue: [^text].
        pieces := OrderedCollection with: text.
        left := count - text size.
        [[found or: [left = 0 or: [(self fillForTextUpTo: delimiter) not]]] whileFalse: [
            left := left - (pieces addLast: (self take: left upTo: delimiter)) size]]
                ifCurtailed: [refusedAt ifNil: [self putBack: pieces line: firstLine]].
        ^'' join: pieces
    ]
    putBack: pieces line: firstLine [
        "A file can be positioned instead. I look empty, so that the next read comes to fill."
        (ended or: [file closed or: [file isPositionable]]) ifTrue: [^self].
        pieces addLast: (self takeBytes: self size).
        unread := (pieces select: [:each | each notEmpty]) ifEmpty: [nil].
        base := base - (pieces sum: [:each | each size]).
        line := firstLine
    ]
    takeBackUnread [
        <atomic>
        base := base + start.
        self discard.
        unread do: [:each | self append: (each isString ifTrue: [each utf8Encoded] ifFalse: [each])].
        unread := nil.
        ^true
    ]
    take: count upTo: delimiter [
        <primitive: 'bufferTakeText' error: why>
        ^self retry: [self take: count upTo: delimiter] after: why
    ]
    fillForTextUpTo: delimiter [
        self isAtBadBytes ifFalse: [^self fill or: [self size > 0]].
        refusedAt := self position.
        refusedUpTo := delimiter.
        ^self notUtf8
    ]
    isAtBadBytes [
        "For when what is left could not be decoded. More bytes may yet make a character of it."
        ^self size >= 4 or: [self size > 0 and: [ended or: [self sequenceLength < self size]]]
    ]
    sequenceLength [
        "Of the next byte and those that continue it."
        | length |
        length := 1.
        [length < (self size min: 4) and: [(bytes at: start + length + 1) between: 16r80 and: 16rBF]]
            whileTrue: [length := length + 1].
        ^length
    ]
    skipRefused [
        "A line or a field with bad bytes goes whole, so that no one takes its end for another."
        | isThere |
        isThere := refusedAt = self position.
        refusedAt := nil.
        isThere ifFalse: [^self].
        start := start + self sequenceLength.
        refusedUpTo ifNil: [^self].
        [self take: SmallInteger maxVal upTo: refusedUpTo. found] whileFalse: [
            self isAtBadBytes ifTrue: [start := start + 1] ifFalse: [(self fill or: [self size > 0]) ifFalse: [^self]]]
    ]
    notUtf8 [
        | place |
        place := line ifNil: [file name] ifNotNil: [file name , ':' , line printString].
        ^EncodingError signal: (
            '{1}: not UTF-8: byte 16r{2} at position {3}; give the stream an encoding:, or read it as binary'
                format: {place. (bytes at: start + 1) printString: 16. self position})
    ]
    skipByteOrderMark [
        #[16rEF 16rBB 16rBF] keysAndValuesDo: [:index :byte |
            ((index <= end or: [self fill]) and: [(bytes at: index) = byte]) ifFalse: [^self]].
        start := 3
    ]
    makeRoom [
        "A few bytes stay behind the position, so that even a pipe can step back."
        | wasFull dropped |
        <atomic>
        wasFull := end = bytes size.
        dropped := start - 16 max: 0.
        bytes replaceFrom: 1 to: end - dropped with: bytes startingAt: dropped + 1.
        base := base + dropped.
        start := start - dropped.
        end := end - dropped.
        ((wasFull and: [self canGrow]) or: [end > (bytes size // 2)]) ifTrue: [self grow]
    ]
]
