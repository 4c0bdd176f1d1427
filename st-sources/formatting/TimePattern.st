Object subclass: TimePattern [
    | pattern codes expression parts |
    <comment: 'I write and read moments by a pattern of strftime, with English names whatever the locale. A - after the
% leaves out the padding.'>

    Known := nil.

    TimePattern class >> for: aString [
        <atomic>
        (Known isNil or: [Known size > 200]) ifTrue: [Known := Dictionary new].
        ^Known at: aString ifAbsent: [Known at: aString copy put: (self new setPattern: aString)]
    ]

    setPattern: aString [
        pattern := aString replacing: '%' by: [:mark :in | | code |
            code := in next ifNil: [^self refuseCode: ''].
            #('%Y-%m-%d' '%H:%M:%S' '%H:%M') at: ('FTR' indexOf: code) ifAbsent: ['%' , code asString]]
    ]

    format: aMoment [
        | date time |
        date := (aMoment isKindOf: Time) ifFalse: [aMoment asDate].
        time := (aMoment isKindOf: Date) ifTrue: [Time midnight] ifFalse: [aMoment asTime].
        ^pattern replacing: '%' by: [:mark :in | | isPadded code |
            isPadded := (in peekFor: $-) not.
            code := in next ifNil: [self refuseCode: '-'].
            (self numberFor: code date: date time: time)
                ifNil: [self textFor: code in: aMoment]
                ifNotNil: [:number | isPadded ifTrue: [self pad: number for: code] ifFalse: [number printString]]]
    ]
    parse: aString [
        "Answers a DateAndTime: local unless the text has an offset, and in 1900 unless it has a date."
        | match |
        expression ifNil: [self compile].
        match := aString searchRegex: expression.
        match ifNotMatched: [
            ^InvalidArgument signal: aString printString , ' does not fit the pattern ' , pattern printString].
        ^self copy momentFrom: match asArray
    ]

    "Private: writing"
    numberFor: code date: dateOrNil time: time [
        "Nil if the code is not for a number."
        code == $H ifTrue: [^time hour].
        code == $I ifTrue: [^time hour12].
        code == $M ifTrue: [^time minute].
        code == $S ifTrue: [^time second].
        code == $f ifTrue: [^time nanoSecond // 1000].
        code == $L ifTrue: [^time nanoSecond // 1000000].
        ('YymdejuwGV' includes: code) ifFalse: [^nil].
        dateOrNil ifNil: [^self refuseCode: code asString , ' for a Time'].
        code == $Y ifTrue: [^dateOrNil year].
        code == $y ifTrue: [^dateOrNil year \\ 100].
        code == $m ifTrue: [^dateOrNil month].
        code == $j ifTrue: [^dateOrNil dayOfYear].
        code == $w ifTrue: [^dateOrNil dayOfWeek - 1].
        code == $u ifTrue: [^dateOrNil dayOfWeek - 2 \\ 7 + 1].
        ('de' includes: code) ifTrue: [^dateOrNil dayOfMonth].
        ^((dateOrNil previous: #Monday) addDays: 3)
            in: [:thursday | code == $G ifTrue: [thursday year] ifFalse: [thursday dayOfYear + 6 // 7]]
    ]
    pad: number for: code [
        ^number printPaddedWith: (code == $e ifTrue: [Character space] ifFalse: [$0])
            to: (#(4 4 3 3 6 1 1) at: ('YGjLfuw' indexOf: code) ifAbsent: [2])
    ]
    textFor: code in: aMoment [
        code == $% ifTrue: [^'%'].
        code == $p ifTrue: [^(aMoment isKindOf: Date) ifTrue: ['AM'] ifFalse: [aMoment meridianAbbreviation]].
        ('aAbBszZ' includes: code) ifFalse: [^self refuseCode: code asString].
        (aMoment isKindOf: Time) ifTrue: [^self refuseCode: code asString , ' for a Time'].
        code == $z ifTrue: [
            ^(String streamContents: [:out | aMoment asDateAndTime printOffsetOn: out]) copyWithout: $:].
        code == $Z ifTrue: [^aMoment asDateAndTime timeZoneAbbreviation].
        code == $s ifTrue: [^aMoment asDateAndTime asUnixTime printString].
        ^aMoment
            perform: (#(dayOfWeekAbbreviation dayOfWeekName monthAbbreviation monthName) at: ('aAbB' indexOf: code))
    ]

    "Private: reading"
    compile [
        | found source |
        found := OrderedCollection new.
        source := pattern copyWithRegex: '%-?.|\s+|[^%\s]+' matchesTranslatedUsing: [:each |
            each first == $%
                ifTrue: ['(' , (self expressionFor: (found add: each last)) , ')']
                ifFalse: [each first isSeparator ifTrue: ['\s+'] ifFalse: [each escapeRegex]]].
        codes := found asArray.
        expression := '(?i)\A\s*' , source , '\s*\z'
    ]
    momentFrom: texts [
        parts := Dictionary newFromKeys: codes andValues: texts.
        parts at: $s ifPresent: [:seconds | ^DateAndTime fromUnixTime: seconds asInteger].
        ^self parsedOffset
            ifNil: [DateAndTime date: self parsedDate time: self parsedTime]
            ifNotNil: [:offset | DateAndTime date: self parsedDate time: self parsedTime offset: offset]
    ]
    expressionFor: code [
        ('mdHIMS' includes: code) ifTrue: [^'[0-9]{1,2}'].
        ('aAbB' includes: code) ifTrue: [^'[a-z]{3,9}'].
        ^(Dictionary newFromPairs: #(
            $Y '[0-9]{4}'  $y '[0-9]{2}'  $e ' ?[0-9]{1,2}'  $j '[0-9]{1,3}'  $f '[0-9]{1,9}'  $L '[0-9]{3}'  $p '[ap]m'
            $z 'Z|[+-][0-9]{2}(?::?[0-9]{2})?'  $Z 'UTC|GMT|Z'  $s '-?[0-9]+'  $% '%'))
                at: code ifAbsent: [self refuseCode: code asString , ' for reading']
    ]
    textAt: wanted [ wanted do: [:each | parts at: each ifPresent: [:text | ^text]]. ^nil ]
    numberAt: wanted ifAbsent: default [
        ^(self textAt: wanted) ifNil: [default] ifNotNil: [:text | text trimBoth asInteger]
    ]
    parsedDate [
        "Two digits are a year from 1969 to 2068, as POSIX has it."
        | year |
        year := self numberAt: 'Y'
            ifAbsent: ((self numberAt: 'y' ifAbsent: nil) ifNil: [1900] ifNotNil: [:yy | yy + 31 \\ 100 + 1969]).
        (self numberAt: 'j' ifAbsent: nil) ifNotNil: [:day | ^Date year: year day: day].
        ^Date year: year month: (self numberAt: 'm' ifAbsent: ((self textAt: 'bB') ifNil: [1]))
            day: (self numberAt: 'de' ifAbsent: 1)
    ]
    parsedTime [
        | hour decimals |
        hour := self numberAt: 'HI' ifAbsent: 0.
        (parts includesKey: $I) ifTrue: [
            ((hour between: 1 and: 12) and: [parts includesKey: $p])
                ifFalse: [^InvalidArgument signal: '%I needs an hour from 1 to 12, and %p'].
            hour := hour \\ 12 + (((parts at: $p) sameAs: 'pm') ifTrue: [12] ifFalse: [0])].
        decimals := (self textAt: 'fL') ifNil: ['0'].
        ^Time hour: hour minute: (self numberAt: 'M' ifAbsent: 0)
            second: (self numberAt: 'S' ifAbsent: 0) + (decimals asInteger / (10 raisedTo: decimals size))
    ]
    parsedOffset [ ^(self textAt: 'zZ') ifNotNil: [:text | (TimeParser on: text) nextOffset] ]
    refuseCode: text [ ^InvalidArgument signal: 'A date pattern has no code %' , text ]
]
