Object subclass: TimeParser [
    | stream digitCount |
    <comment: 'I read dates (2027-01-15, 15 January 2027, Jan 15, 2027 and 1/15/2027), times (13:45:10.5, 1:45 pm),
the two together with an offset as in ISO 8601, and durations (1:02:03:04).'>

    TimeParser class >> on: aStream [
        ^self basicNew setStream: (aStream isString ifTrue: [aStream readStream] ifFalse: [aStream])
    ]

    TimeParser class >> parse: aString with: aBlock [
        | source result |
        source := aString trimBoth readStream.
        result := aBlock value: (self on: source).
        ^source atEnd
            ifTrue: [result]
            ifFalse: [InvalidArgument signal: 'Unexpected text after a date or time: ' , source upToEnd printString]
    ]

    setStream: aStream [ stream := aStream ]

    nextDate [
        | negative first startsWithYear second third |
        self skipAny: ' '.
        negative := stream peekFor: $-.
        first := self nextField.
        startsWithYear := first isInteger and: [digitCount > 2].
        second := self skipAny: ' -/.,'; nextField.
        third := self skipAny: ' -/.,'; nextInteger.
        startsWithYear ifTrue: [
            ^Date year: (negative ifTrue: [first negated] ifFalse: [first]) month: second day: third].
        (negative or: [digitCount <= 2]) ifTrue: [^self expected: 'a year written in full'].
        ^second isString
            ifTrue: [Date year: third month: second day: first]
            ifFalse: [Date year: third month: first day: second]
    ]

    nextDateAs: pattern [
        "d, m and y stand for the parts, and anything else for itself. A run of one letter is that many digits."
        | parts |
        parts := Dictionary new.
        (pattern piecesCutWhere: [:a :b | a ~= b]) do: [:run |
            ('dmy' includes: run first)
                ifTrue: [parts at: run first put: (self nextPartFor: run)]
                ifFalse: [(stream next: run size) = run ifFalse: [^self expected: run printString]]].
        ^Date year: (parts at: $y) month: (parts at: $m) day: (parts at: $d)
    ]
    nextPartFor: run [
        | digits |
        run = 'yy' ifTrue: [^self expected: 'a year written in full'].
        run size = 1 ifTrue: [^self nextInteger].
        digits := stream next: run size.
        ^(digits size = run size and: [digits isAllDigits]) ifTrue: [digits asInteger] ifFalse: [self expected: run]
    ]

    nextTime [
        | hour minute second |
        hour := self skipAny: ' '; nextInteger.
        minute := (stream peekFor: $:) ifTrue: [self nextInteger] ifFalse: [0].
        second := (stream peekFor: $:) ifTrue: [self nextSeconds] ifFalse: [0].
        ^Time hour: (self applyMeridianTo: hour) minute: minute second: second
    ]

    nextDateAndTime [
        | date time |
        date := self nextDate.
        self skipAny: 'Tt '.
        time := (self sees: '0123456789') ifTrue: [self nextTime] ifFalse: [Time midnight].
        (self sees: 'Zz+-') ifFalse: [^DateAndTime date: date time: time].
        ^DateAndTime date: date time: time offset: self nextOffset
    ]

    nextDuration [
        | sign parts |
        self skipAny: ' '.
        sign := (stream peekFor: $-) ifTrue: [-1] ifFalse: [1].
        parts := (1 to: 3) collect: [:each | | part |
            part := self nextInteger.
            (stream peekFor: $:) ifTrue: [part] ifFalse: [self expected: 'days:hours:minutes:seconds']].
        ^(Duration days: parts first hours: parts second minutes: parts third seconds: self nextSeconds) * sign
    ]

    nextOffset [
        | sign hours minutes seconds |
        sign := stream next.
        ('Zz' includes: sign) ifTrue: [^Duration zero].
        hours := self nextInteger.
        minutes := digitCount = 4 ifTrue: [hours \\ 100] ifFalse: [0].
        digitCount = 4 ifTrue: [hours := hours // 100].
        (stream peekFor: $:) ifTrue: [minutes := self nextInteger].
        seconds := (stream peekFor: $:) ifTrue: [self nextSeconds] ifFalse: [0].
        ^(Time hour: hours minute: minutes second: seconds) asDuration * (sign == $- ifTrue: [-1] ifFalse: [1])
    ]

    applyMeridianTo: hour [
        | meridian |
        self skipAny: ' '.
        (self sees: 'AaPp') ifFalse: [^hour].
        meridian := self nextField asLowercase.
        ((#('am' 'pm') includes: meridian) and: [hour between: 1 and: 12])
            ifFalse: [^self expected: 'am or pm after an hour from 1 to 12'].
        ^hour \\ 12 + (meridian = 'pm' ifTrue: [12] ifFalse: [0])
    ]

    nextSeconds [
        | whole |
        whole := self nextInteger.
        ^(stream peekFor: $.) ifTrue: [self nextInteger / (10 raisedTo: digitCount) + whole] ifFalse: [whole]
    ]

    nextField [
        | word |
        word := stream nextWhile: [:each | each isLetter].
        ^word isEmpty ifTrue: [self nextInteger] ifFalse: [word]
    ]

    nextInteger [
        | digits |
        digits := stream nextWhile: [:each | each between: $0 and: $9].
        digitCount := digits size.
        ^digits isEmpty ifTrue: [self expected: 'a number'] ifFalse: [digits asInteger]
    ]

    sees: characters [ ^stream atEnd not and: [characters includes: stream peek] ]
    skipAny: characters [ [self sees: characters] whileTrue: [stream next] ]
    expected: what [ ^InvalidArgument signal: 'Expected ' , what , ' in a date or time' ]
]
