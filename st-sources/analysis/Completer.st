Object subclass: Completer [
    | program survey position start mention scope |
    <comment: 'I know what could stand where a word is being typed, for the REPL and for editors. I survey the text
again with a letter at the cursor, so that there is a name or a message there even before anything is typed.'>

    Completer class >> in: aSourceSurvey at: position of: aProgramOutline [
        ^self new setSurvey: aSourceSurvey position: position program: aProgramOutline
    ]

    setSurvey: aSourceSurvey position: anInteger program: aProgramOutline [
        | bytes |
        program := aProgramOutline.
        start := position := anInteger.
        bytes := aSourceSurvey bytes.
        [start > 0 and: [self isInName: (bytes at: start)]] whileTrue: [start := start - 1].
        survey := aSourceSurvey withBytes: (bytes copyReplaceFrom: position + 1 to: position with: 'x' utf8Encoded).
        mention := survey mentionAt: position.
        scope := (survey partAt: position) ifNotNil: [:part | CodeScope of: part in: program]
    ]

    start [ "Of the word." ^start ]
    word [ ^survey textFrom: start to: position ]
    expectsMessage [ ^self expectsSelector and: [mention role ~~ #symbol] ]
    expectsSelector [ ^mention notNil and: [mention isSelector] ]

    candidatesDo: aBlock [
        "With each name, selector or later keyword that could stand here, whatever has been typed. The likelier come
        first, and some come twice."
        | role |
        role := (mention ifNil: [^self]) role.
        (role == #send or: [role == #keyword]) ifTrue: [^self messagesDo: aBlock].
        role == #symbol ifTrue: [^program selectorsDo: aBlock].
        role == #pattern ifTrue: [^self inheritedSelectorsDo: aBlock].
        (role == #variable or: [role == #local]) ifTrue: [(scope nearNamesAt: position) do: aBlock].
        (#(variable local class trait pool) includes: role) ifTrue: [program globalNames do: aBlock]
    ]

    "Private"
    isInName: byte [ ^byte > 127 or: [byte = $_ value or: [(Character value: byte) isAlphaNumeric]] ]
    messagesDo: aBlock [
        "The argument of a keyword takes a unary message, or is followed by the next keyword."
        | keyword |
        mention role == #keyword ifTrue: [^self keywordsAfter: (mention send keywords before: mention) do: aBlock].
        keyword := self openKeyword ifNil: [^self selectorsOf: mention receiver do: aBlock].
        self keywordsAfter: keyword do: aBlock.
        self selectorsOf: mention receiver do: [:each | each isUnary ifTrue: [aBlock value: each]]
    ]
    selectorsOf: receiver do: aBlock [
        | class |
        class := scope likelyClassOf: receiver.
        (class isNil or: [class isOpen]) ifTrue: [^program selectorsDo: aBlock].
        class withAncestorsDo: [:each | each selectorsDo: aBlock].
        "The name of a variable may promise less than it holds."
        receiver isLocal ifTrue: [class anyDescendant: [:each | each selectorsDo: aBlock. false]]
    ]
    inheritedSelectorsDo: aBlock [
        scope owner ifNotNil: [:owner |
            owner superclass ifNotNil: [:parent | parent withAncestorsDo: [:each | each selectorsDo: aBlock]]]
    ]
    openKeyword [
        "The one whose argument the word would end, outside any brackets. Or nil."
        ^scope part mentions reversed
            detect: [:each |
                each isSelector and: [each last = mention number and: [each ~= mention and: [each name isKeyword]]]]
            ifFound: [:keyword | (self hasOpenBracketAfter: keyword) ifFalse: [keyword]]
            ifNone: [nil]
    ]
    hasOpenBracketAfter: keyword [
        | code |
        code := (survey textFrom: keyword end to: start) copyWithRegex: '(?s)\$.|''[^'']*''|"[^"]*"'
            matchesReplacedWith: ''.
        ^(code count: [:each | '([{' includes: each]) > (code count: [:each | ')]}' includes: each])
    ]
    keywordsAfter: keyword do: aBlock [
        | written |
        written := '' join: ((keyword send keywords copyUpThrough: keyword) collect: #text).
        self selectorsOf: keyword send receiver do: [:each |
            (each size > written size and: [each beginsWith: written]) ifTrue: [
                aBlock value: (each allButFirst: written size) asSymbol]]
    ]
]
