Object subclass: Completion [
    | before word |
    <comment: 'I am what Tab could make of the word at the end of some text. I look at the classes of variables and
literals, but never run the program''s code.'>

    Completion class >> of: text [ ^self new setText: text ]

    setText: text [
        | start |
        start := (text matchesRegex: '\s*:(load|save)\s.*')
            ifTrue: [text findLast: [:each | each isSeparator or: [each == $/]]]
            ifFalse: [self startOfNameIn: text].
        before := text first: start.
        word := text allButFirst: start
    ]

    candidates [
        ^((self expected asArray collect: #asString) select: [:each | each beginsWith: word]) asSet asArray sort
    ]

    offerOn: aTerminal [
        | candidates more |
        (word isEmpty and: [before matchesRegex: '(?s)(.*\n)?\s*']) ifTrue: [^aTerminal insert: '    '].
        candidates := self candidates ifEmpty: [^self].
        more := self additionFor: candidates.
        more notEmpty ifTrue: [^aTerminal insert: more].
        aTerminal sayInColumns: (candidates first: (candidates size min: 120)).
        candidates size > 120
            ifTrue: [aTerminal sayAside: '  ... and ' , (candidates size - 120) printString , ' more' on: stdout]
    ]

    "Private"
    startOfNameIn: text [ ^text findLast: [:each | (each isAlphaNumeric or: [each == $_]) not] ]
    additionFor: candidates [
        "What they all go on with. In code, the first keyword of a message is followed by its argument."
        | common |
        common := candidates fold: [:a :b | a first: ((1 to: (a size min: b size))
            detect: [:index | (a at: index) ~= (b at: index)] ifNone: [(a size min: b size) + 1]) - 1].
        ((common includes: $:) and: [self namesSelector not]) ifTrue: [common := (common copyUpThrough: $:) , ' '].
        ^common allButFirst: word size
    ]

    expected [
        before trimLeft = ':' ifTrue: [^ReplCommands names collect: [:each | each , ' ']].
        (before matchesRegex: '\s*:(load|save)\s.*') ifTrue: [^self fileNames].
        self namesSelector ifTrue: [^self selectorsOf: self namedBehavior].
        self followsOperand ifTrue: [^self selectorsAfterOperand].
        ^VariableScope script keys , Smalltalk keys , #(nil true false self super thisContext)
    ]
    selectorsOf: classOrNil [
        "Until something is typed, what every object understands would only bury the rest."
        | all |
        all := (classOrNil ifNil: [Smalltalk]) allSelectors asArray.
        word isEmpty ifFalse: [^all].
        ^(all reject: [:each | Object canUnderstand: each]) ifEmpty: [all]
    ]
    selectorsAfterOperand [
        "The argument of a keyword takes a unary message, or is followed by the next keyword."
        | selectors keyword |
        selectors := self selectorsOf: self receiverClass.
        keyword := (before allRegexMatches: '\w+:(?=(?:[^.;:(\[{]|(\((?:[^()]|(?1))*\))|\[[^\[\]]*\])*$)')
            ifEmpty: [^selectors] ifNotEmpty: [:found | found first].
        ^(selectors select: #isUnary)
            , ((Smalltalk allSelectors asArray collect: [:each | each keywords after: keyword ifAbsent: [nil]])
                copyWithout: nil)
    ]
    fileNames [
        | folder |
        folder := ((before trimLeft copyAfter: Character space) trimLeft , '.') asFileReference.
        ^[folder children collect: [:each | each basename , (each isDirectory ifTrue: ['/'] ifFalse: [''])]]
            on: FileException do: [#()]
    ]
    namesSelector [ ^before matchesRegex: '(?s).*#|\s*:\w+\s+\w+( class)?\s*>>\s*|\s*:(senders|implementors)\s+' ]
    namedBehavior [
        | words |
        words := (before copyUpTo: $>) substrings.
        (words size > 1 and: [ReplCommands isCommand: before]) ifFalse: [^nil].
        ^(Smalltalk classNamed: words second) ifNotNil: [:class | words size > 2 ifTrue: [class class] ifFalse: [class]]
    ]
    followsOperand [
        ^(before matchesRegex: '(?s).*[\w)\]}'';]\s*') and: [(before matchesRegex: '\s*:(in\s+)?\w+\s*') not]
    ]
    receiverClass [
        "Nil if it takes running something to know."
        | text name |
        text := before trimRight.
        text last == $' ifTrue: [^String].
        text last == $] ifTrue: [^BlockClosure].
        (text last == $} or: [text matchesRegex: '(?s).*#\([^()]*\)']) ifTrue: [^Array].
        (text matchesRegex: '(?s).*\d\.\d+') ifTrue: [^Float].
        name := text allButFirst: (self startOfNameIn: text).
        name isEmpty ifTrue: [^nil].
        name first isDigit ifTrue: [^SmallInteger].
        name = 'new' ifTrue: [^self classBefore: (text allButLast: 3) trimRight].
        ^((VariableScope script bindingOf: name) ifNil: [Smalltalk bindingOf: name]) ifNotNil: [:it | it value class]
    ]
    classBefore: text [ ^Smalltalk classNamed: (text allButFirst: (self startOfNameIn: text)) ]
]
