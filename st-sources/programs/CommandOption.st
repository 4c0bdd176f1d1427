Object subclass: CommandOption [
    | names placeholder default help |
    <comment: 'I am one option or operand of an OptionParser, written as its help shows it: ''-v, --verbose'',
''--top COUNT'', ''FILE'' or ''[FILE...]''.'>

    CommandOption class >> written: text default: anObject help: aString [
        ^self new setText: text default: anObject help: aString
    ]

    setText: text default: anObject help: aString [
        | words |
        words := text substrings: ' ,='.
        names := words select: [:each | each matchesRegex: '-[^-]|--[^-].*'].
        placeholder := words detect: [:each | each first ~~ $-] ifNone: [nil].
        (words notEmpty and: [words size = (names size + placeholder notNil asBit)])
            ifFalse: [InvalidArgument signal: text printString , ' is not like ''-n, --top COUNT'' or ''FILE'''].
        default := anObject.
        help := aString
    ]

    names [ ^names ]
    key [
        "The longest name without its dashes, or else the placeholder in lower case."
        ^(names ifEmpty: [placeholder asLowercase] ifNotEmpty: [names detectMax: #size]) trimBoth: [:each |
            '-[].' includes: each]
    ]
    isOperand [ ^names isEmpty ]
    takesValue [ ^placeholder notNil ]
    isRequired [ ^self isOperand and: [placeholder first ~~ $[] ]
    isRepeatable [ ^self takesValue and: [placeholder includesSubstring: '...'] ]
    usage [ ^' ' join: ({', ' join: names. placeholder} reject: #isEmptyOrNil) ]
    help [
        ^(default isString or: [default isNumber])
            ifTrue: [help , ' (default: ' , default displayString , ')']
            ifFalse: [help]
    ]

    valueOf: words ifInvalid: aBlock [
        "Given all that the command line had for me."
        | values |
        self takesValue ifFalse: [^words notEmpty].
        words isEmpty ifTrue: [^default ifNil: [self isRepeatable ifTrue: [#()]]].
        values := words asArray collect: [:each | self convert: each ifInvalid: aBlock].
        ^self isRepeatable ifTrue: [values] ifFalse: [values last]
    ]

    "Private"
    convert: word ifInvalid: aBlock [
        | pattern |
        default isNumber ifFalse: [^word].
        pattern := default isInteger
            ifTrue: ['[-+]?[0-9]+']
            ifFalse: ['[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,3})?'].
        (word matchesRegex: pattern) ifFalse: [
            aBlock value: ('{1} takes a {2}, not ''{3}'''
                format: {names ifEmpty: [placeholder] ifNotEmpty: [names last].
                default isInteger ifTrue: ['whole number'] ifFalse: ['number']. word})].
        ^default isInteger
            ifTrue: [(word withoutPrefix: '+') asInteger]
            ifFalse: [(self plainFormOf: word) asNumber asFloat]
    ]
    plainFormOf: word [
        ^(word asLowercase copyWithRegex: '\+|\.(?![0-9])' matchesReplacedWith: '') copyWithRegex: '(?<![0-9])\.'
            matchesReplacedWith: '0.'
    ]
]
