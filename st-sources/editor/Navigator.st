Object subclass: Navigator [
    | project program mention scope |
    <comment: 'I answer an editor''s questions about the name or the message at one place: where it is defined, where it
is used, and what it is.'>

    KindsOfVariable := IdentityDictionary newFromPairs: #(
        parameter 'an argument'  temporary 'a temporary variable'  field 'an instance variable'
        classField 'a class instance variable'  shared 'a class variable').

    Navigator class >> at: position in: aSourceSurvey of: anEditorProject [
        "Nil if there is none there."
        | mention |
        mention := (aSourceSurvey mentionAt: position) ifNil: [^nil].
        ^(mention isSelector or: [mention isLocal or: [mention isName or: [#(self super) includes: mention role]]])
            ifTrue: [self new setMention: mention project: anEditorProject]
    ]

    setMention: aMention project: anEditorProject [
        mention := aMention.
        project := anEditorProject.
        program := project program.
        scope := self scopeOf: mention
    ]

    mention [ ^mention ]

    definitions [
        "Mentions, the program's before the library's."
        mention isLocal ifTrue: [^{mention declaration}].
        mention isSelector ifTrue: [^self methods collect: #pattern].
        ^self definitionsOf: self meaning
    ]
    referencesWithDefinitions: wantsDefinitions [
        | definitions found |
        definitions := mention isSelector ifTrue: [#()] ifFalse: [self definitions].
        found := mention isLocal
            ifTrue: [scope part mentions select: [:each | each isLocal and: [each declaration = mention declaration]]]
            ifFalse: [mention isSelector ifTrue: [self usesOfSelector] ifFalse: [self usesOfName]].
        ^wantsDefinitions
            ifTrue: [found]
            ifFalse: [found reject: [:each | each role == #pattern or: [definitions includes: each]]]
    ]
    explanation [
        "As Markdown, or nil."
        | meaning |
        mention isSelector ifTrue: [^self explainMethods: self methods].
        mention isLocal ifTrue: [^self explainVariable: mention declaration role].
        meaning := self meaning ifNil: [^nil].
        meaning class == ClassOutline ifTrue: [^self explainClass: meaning instanceSide].
        ^self explainVariable: ((self definitionsOf: meaning) ifEmpty: [#variable] ifNotEmpty: [:all | all first role])
    ]

    "Private"
    scopeOf: aMention [ ^aMention part ifNotNil: [:part | CodeScope of: part in: program] ]
    meaning [ ^self meaningOf: mention ]
    meaningOf: aMention [
        | scopeOrNil |
        scopeOrNil := self scopeOf: aMention.
        (scopeOrNil isNil or: [#(class trait pool) includes: aMention role])
            ifTrue: [^program globalNamed: aMention name in: (scopeOrNil ifNotNil: [scopeOrNil part namespace])].
        aMention role == #self ifTrue: [^scopeOrNil owner].
        aMention role == #super ifTrue: [^scopeOrNil owner ifNotNil: #superclass].
        ^aMention role == #classField ifTrue: [aMention] ifFalse: [scopeOrNil meaningOf: aMention name]
    ]
    definitionsOf: meaning [
        meaning class == Mention ifTrue: [^{meaning}].
        meaning class == ClassOutline ifTrue: [^(self declarationsOf: meaning) collect: #mention].
        meaning == true ifTrue: [^self inheritedDeclarations].
        meaning ifNil: [^#()].
        ^self inLibraryCollect: [:each |
            each declarations globals at: mention name
                ifAbsent: [each declarations scriptVariables at: mention name ifAbsent: [nil]]]
    ]
    declarationsOf: class [
        ^class definitions ifEmpty: [
            self inLibraryCollect: [:survey |
                survey declarations classes detect: [:each | each isDefinition and: [each name == class name]]
                    ifNone: [nil]]]
    ]
    inheritedDeclarations [
        "Of a variable of a library class."
        (scope ifNil: [^#()]) owner ifNotNil: [:owner |
            owner instanceSide withAncestorsDo: [:class |
                (self declarationsOf: class) do: [:each |
                    each membersDo: [:name :role :where | name == mention name ifTrue: [^{where}]]]]].
        ^#()
    ]
    inLibraryCollect: aBlock [ ^(project library collect: aBlock) copyWithout: nil ]

    methods [
        "The SourceParts that the message may run. A guess at the receiver only puts one of them first."
        | all receiver class likeliest |
        mention role == #pattern ifTrue: [^{mention part}].
        all := self usesOfSelector select: [:each | each role == #pattern] thenCollect: #part.
        mention role == #symbol ifTrue: [^all].
        receiver := mention send receiver.
        class := (scope likelyClassOf: receiver) ifNil: [^all].
        likeliest := self among: all foundFrom: class bySuper: receiver role == #super.
        (scope classOf: receiver) ifNil: [^likeliest , (all copyWithoutAll: likeliest)].
        (receiver role ~~ #super and: [scope mayBeOfSubclass: receiver])
            ifTrue: [likeliest := likeliest , (all select: [:each | self is: each under: class])].
        ^likeliest withoutDuplicates ifEmpty: [all]
    ]
    among: parts foundFrom: class bySuper: isSuper [
        | method |
        method := isSuper ifTrue: [class lookUpInherited: mention name] ifFalse: [class lookUp: mention name].
        ^parts select: [:each | self is: each sourceOf: method]
    ]
    is: part under: class [ ^((program ownerOf: part) ifNil: [^false]) inherits: [:each | each == class] ]
    is: part sourceOf: method [
        method class == CompiledMethod ifFalse: [^part == method].
        ^part survey bytes == method sourceFile bytes and: [part start = method sourceParts start]
    ]

    mentionsOf: name do: aBlock [ program surveys , project library do: [:each | each mentionsOf: name do: aBlock] ]
    usesOfSelector [
        ^Array streamContents: [:out |
            self mentionsOf: mention name do: [:each | (self startsSelector: each) ifTrue: [out nextPut: each]]]
    ]
    startsSelector: use [
        ^use role == #send or: [use role == #symbol or: [use role == #pattern and: [use part pattern = use]]]
    ]
    usesOfName [
        | meaning name |
        meaning := self meaning.
        name := (#(self super) includes: mention role) ifTrue: [(meaning ifNil: [^#()]) name] ifFalse: [mention name].
        meaning class == ClassOutline ifTrue: [meaning := meaning instanceSide].
        ^Array streamContents: [:out |
            self mentionsOf: name do: [:each |
                (each isName and: [each start < each end and: [(self meaningOf: each) = meaning]])
                    ifTrue: [out nextPut: each]]]
    ]

    explainMethods: methods [
        | shown |
        methods isEmpty ifTrue: [^nil].
        shown := methods first: (methods size min: 3).
        ^String streamContents: [:out |
            shown do: [:each | self writeTitle: each printString code: (self sourceOf: each) on: out]
                separatedBy: [out nl].
            methods size > shown size ifTrue: [out nl; << 'And ' << (methods size - shown size) << ' more.']]
    ]
    sourceOf: part [
        "As if it started at the margin."
        | margin |
        margin := part survey textBefore: part start.
        ^(margin allSatisfy: #isSeparator)
            ifTrue: [String lf join: (part text lines collect: [:each | each withoutPrefix: margin])]
            ifFalse: [part text]
    ]
    explainClass: class [
        | comment variables |
        comment := class live ifNotNil: #comment ifNil: [self commentOf: class].
        variables := class ownVariableNames.
        ^String streamContents: [:out |
            self writeTitle: nil code: ('{1} subclass: {2}{3}' format: {class superclass printString. class name.
                variables ifEmpty: [''] ifNotEmpty: [' [ | ' , (' ' join: variables) , ' | ]']}) on: out.
            comment isEmpty ifFalse: [out nl; << (self escape: comment)]]
    ]
    commentOf: class [
        class definitions do: [:definition |
            definition part survey parts do: [:each |
                (each comment notNil and: [(program ownerOf: each) == class]) ifTrue: [^each comment]]].
        ^''
    ]
    explainVariable: role [
        ^'`{1}`: {2}' format: {mention name. KindsOfVariable at: role ifAbsent: ['a variable']}
    ]
    writeTitle: title code: code on: out [
        | fence |
        fence := '```'.
        [code includesSubstring: fence] whileTrue: [fence := fence , '`'].
        title ifNotNil: [out << '`' << title << '`'; nl].
        out << fence << 'smalltalk'; nl; << code trimRight; nl; << fence; nl
    ]
    escape: text [ ^text copyWithRegex: '[\\`*_<>\[\]#|&]' matchesTranslatedUsing: [:each | '\' , each] ]
]
