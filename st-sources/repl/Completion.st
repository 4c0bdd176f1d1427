Object subclass: Completion [
    | before word commands |
    <comment: 'I am what Tab could make of the word at the end of some text: a command, a file''s name, or what a
Completer finds for code.'>

    Completion class >> of: text for: replCommands [ ^self new setText: text commands: replCommands ]

    setText: text commands: replCommands [
        | start |
        commands := replCommands.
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
        before trimLeft = ':' ifTrue: [^commands class names collect: [:each | each , ' ']].
        (before matchesRegex: '\s*:(load|save)\s.*') ifTrue: [^self fileNames].
        ^self withoutCommonplaces: (self namesSelector
            ifTrue: [(self namedBehavior ifNil: [Smalltalk]) allSelectors asArray]
            ifFalse: [self expectedInCode])
    ]
    expectedInCode [
        "It is surveyed as top-level code, so a frame's receiver goes by another name."
        | code survey program |
        code := (before copyWithRegex: '^\s*:(in\s+)?\w+' matchesReplacedWith: '')
            replacingAllRegex: '\bself\b' with: 'self_'.
        survey := SourceSurvey named: 'input' bytes: (code , word) utf8Encoded.
        program := (ProgramOutline of: {survey})
            addScriptVariables: (commands variables copyWith: #self_ -> commands receiver).
        ^(Array streamContents: [:out |
            (Completer in: survey at: survey bytes size of: program) candidatesDo: [:each | out nextPut: each]])
                copyWithout: #self_
    ]
    withoutCommonplaces: names [
        "Until something is typed, what every object understands would only bury the rest."
        word isEmpty ifFalse: [^names].
        ^(names reject: [:each | Object canUnderstand: each]) ifEmpty: [names]
    ]
    fileNames [
        | folder |
        folder := ((before trimLeft copyAfter: Character space) trimLeft , '.') asFileReference.
        ^[folder children collect: [:each | each basename , (each isDirectory ifTrue: ['/'] ifFalse: [''])]]
            on: FileException do: [#()]
    ]
    namesSelector [ ^before matchesRegex: '(?s).*#|\s*:\w+\s+[\w.]+( class)?\s*>>\s*|\s*:(senders|implementors)\s+' ]
    namedBehavior [
        | words |
        words := (before copyUpTo: $>) substrings.
        (words size > 1 and: [ReplCommands isCommand: before]) ifFalse: [^nil].
        ^(Smalltalk classNamed: words second) ifNotNil: [:class | words size > 2 ifTrue: [class class] ifFalse: [class]]
    ]
]
