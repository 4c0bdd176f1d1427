Object subclass: EarlyDefinitions [
    | deferred recent hasPassedCode looksForClasses looksForMethods |
    <comment: 'I carry out a program''s definitions while it is built, so that a big one starts as quickly as a small
one. I am shown its items in the order in which they would run, and leave any that code before it could notice.'>

    "How code could find out that a class or a method is there before its time."
    ClassQueries := #(subclasses allSubclasses withAllSubclasses subclassesDo: allSubclassesDo: allClasses
        allClassesDo: hasClassNamed: classNamed:).
    MethodQueries := #(respondsTo: canUnderstand: includesSelector: selectors methods doesNotUnderstand:).

    initialize [
        deferred := IdentitySet new.
        recent := IdentitySet new.
        hasPassedCode := looksForClasses := looksForMethods := false
    ]

    noteSource: aSourceSurvey [
        looksForClasses := looksForClasses or: [ClassQueries anySatisfy: [:each | aSourceSurvey mentions: each]].
        looksForMethods := looksForMethods or: [MethodQueries anySatisfy: [:each | aSourceSurvey mentions: each]]
    ]
    noteCode [
        "Something will run at this point."
        hasPassedCode := true.
        recent removeAll
    ]
    consider: item [
        (self canBeEarly: item) ifFalse: [^self leave: item].
        item loader carryOut: item index.
        item definesClass ifTrue: [recent add: item className]
    ]

    "Private"
    leave: item [
        item isHead | item definesClass ifTrue: [deferred add: item className].
        item isStatement | item isInitializer | item definesClass ifTrue: [self noteCode]
    ]
    canBeEarly: item [
        item isDeclaration ifTrue: [^false].
        item isStatement ifTrue: [^self describesRecentClass: (self mentionsIn: item)].
        item className ifNil: [^true].
        (deferred includes: item className) ifTrue: [^false].
        item definesClass ifTrue: [^self canDefine: item].
        item presentClass ifNil: [^false].
        item isInitializer ifTrue: [^self canInitialize: item].
        (hasPassedCode not or: [recent includes: item className]) ifTrue: [^self areReady: (self traitsOf: item)].
        ^item isMethod
            ifTrue: [(looksForMethods or: [item behavior canUnderstand: item method selector]) not]
            ifFalse: [item variables isEmpty and: [(self traitsOf: item) isEmpty]]
    ]
    canDefine: item [
        (hasPassedCode and: [looksForClasses or: [item presentClass notNil]]) ifTrue: [^false].
        (item isHead or: [self areLiterals: (self mentionsIn: item) allButFirst]) ifFalse: [^false].
        ^self areReady: ((self traitsOf: item) copyWith: item superclassName)
    ]
    describesRecentClass: mentions [
        "As a file-out does, after the definition."
        ^(mentions size = 4 and: [(recent includes: mentions first name) and: [mentions last isString]])
            and: [mentions second name == #class and: [mentions third name == #instanceVariableNames:]]
    ]
    canInitialize: item [
        "With what is the same in every run: a literal, or an empty collection of the library's."
        | value class |
        (recent includes: item className) ifFalse: [^false].
        value := (self mentionsIn: item) first value.
        (value role == #send and: [value name == #new and: [value receiver role == #variable]])
            ifFalse: [^value isLiteral].
        class := (item presentClass environment classNamed: value receiver name) ifNil: [^false].
        ^(class inheritsFrom: Collection) and: [class isLibrary and: [self areReady: {class name}]]
    ]

    mentionsIn: item [
        | parts |
        parts := (SourceSurvey named: '' bytes: item method sourceCode utf8Encoded) parts.
        ^parts asArray flatCollect: #mentions
    ]
    areLiterals: mentions [ ^mentions allSatisfy: [:each | each isLiteral or: [each isSelector]] ]
    traitsOf: item [
        item isHead ifFalse: [^#()].
        ^item possibleTraitNames select: [:each | each withoutNamespace first isUppercase]
    ]
    areReady: classNames [ ^classNames allSatisfy: [:each | each == #nil or: [self isReady: each]] ]
    isReady: className [
        ^(Smalltalk hasClassNamed: className)
            and: [deferred noneSatisfy: [:each | each withoutNamespace == className withoutNamespace]]
    ]
]
