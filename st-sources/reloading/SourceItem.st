Object subclass: SourceItem [
    | loader index message isDone words |
    <comment: 'I am one thing in a source file, in whatever form that is written: the head of a class or of an
extension, a method, the initializer of a class''s variable, a declaration of top-level variables, a statement, or
a word for the loader.'>

    SourceItem class >> in: aSourceLoader at: index [ ^self new setLoader: aSourceLoader index: index ]

    setLoader: aSourceLoader index: anInteger [
        loader := aSourceLoader.
        index := anInteger.
        message := loader itemAt: index.
        isDone := true
    ]

    loader [ ^loader ]
    index [ ^index ]
    isDone [ "False if my load failed before my turn was over." ^isDone ]
    isDone: aBoolean [ isDone := aBoolean ]

    "Kinds"
    isMethod [ ^message selector == #install:in:classSide: ]
    isMigration [ ^self isMethod and: [self method hasPragmaNamed: #migration] ]
    isHead [ ^message selector == #define:under:shape:variables:classSide:shared:pools:comment:category:traits: ]
    isDeclaration [ ^message selector == #declare: ]
    isInitializer [ ^self runs and: [message arguments second notNil] ]
    isStatement [ ^self runs and: [self className isNil] ]
    definesClass [
        ^self isHead ifTrue: [message arguments second notNil] ifFalse: [self runs and: [self definedName notNil]]
    ]

    "Parts"
    className [
        self isHead ifTrue: [^message arguments first].
        ^self isMethod | self runs ifTrue: [message arguments second ifNil: [self definedName]]
    ]
    superclassName [ ^self isHead ifTrue: [message arguments second] ifFalse: [message arguments fourth] ]
    method [ ^message arguments first ]
    isClassSide [ ^message arguments third ]
    presentClass [ ^self className ifNotNil: [:name | Smalltalk classNamed: name] ]
    behavior [
        "The class or metaclass that my method belongs in, or nil."
        ^self presentClass ifNotNil: [:class | self isClassSide ifTrue: [class class] ifFalse: [class]]
    ]
    presentMethod [ ^self behavior ifNotNil: [:behavior | behavior methodAt: self method selector] ]
    comment [ ^(message arguments at: 8) ifNil: [''] ]
    declaredNames [ ^message arguments first ]
    variables [
        "Each is the name of a class, a kind, and its own name."
        | lists |
        lists := self isHead ifTrue: [message arguments copyFrom: 4 to: 7] ifFalse: [
            {self namesAfter: #('instanceVariableNames:' 'slots:'). #().
             self namesAfter: #('classVariableNames:' 'sharedVariables:').
             self namesAfter: #('poolDictionaries:' 'sharedPools:')}].
        ^Array streamContents: [:out |
            #(instance classSide shared pool) with: lists do: [:kind :names |
                names do: [:each | out nextPut: {self className. kind. each}]]]
    ]

    possibleTraitNames [
        "Of a definition."
        | text prefix |
        text := self isHead ifTrue: [' ' join: ((message arguments last ifNil: [^#()]) copyWithout: nil)] ifFalse: [
            ' ' join: (self method literals select: [:each | each isSymbol])].
        prefix := self className namespacePart ifNil: [''] ifNotNil: [:path | path , '.'].
        ^(text allRegexMatches: '[\w.]+') collect: [:each | (prefix , each) asSymbol]
    ]

    "Comparing"
    key [
        "Says which method or initializer I am, in any version of my file."
        ^self isMethod
            ifTrue: [{self className. self isClassSide. self method selector}]
            ifFalse: [{self className. self words first asSymbol}]
    ]
    code [
        "Is equal for two items that differ only in layout and comments."
        ^self isHead ifTrue: [message arguments] ifFalse: [self words copyWith: self method namespacePath]
    ]
    repeats: anItem [ ^anItem notNil and: [anItem isDone and: [self code = anItem code]] ]
    isCodeOf: aMethod [
        ^aMethod notNil and: [aMethod sourceCode = self method sourceCode or: [(self wordsOf: aMethod) = self words]]
    ]
    mentionsAnyOf: names [
        | namespace |
        namespace := self method environment.
        ^self method withAllBlocks anySatisfy: [:each |
            each literals anySatisfy: [:literal |
                literal isSymbol and: [(names includes: literal) or: [names includes: (namespace qualify: literal)]]]]
    ]

    "Changing what is carried out"
    skip [
        loader record note: self.
        loader skip: index
    ]
    declareOnly: names [ message arguments at: 1 put: names ]

    "Private"
    runs [ ^message selector == #run:inClass:defining:under: ]
    definedName [ ^message arguments third ]
    words [ ^words ifNil: [words := self wordsOf: self method] ]
    wordsOf: aMethod [
        "Strings, characters, numbers, names and keywords stay whole."
        | pattern |
        pattern := '(?s)"[^"]*+"|(?:''[^'']*+'')++|\$.|-?\d++(?:\.\d)?\w*+|#?\w++(?::(?!=))?|\S'.
        ^(aMethod sourceCode allRegexMatches: pattern) asArray reject: [:each | each first == $"]
    ]
    namesAfter: keywords [
        | start argument |
        start := self words findFirst: [:each | keywords includes: each].
        start = 0 ifTrue: [^#()].
        argument := (self words allButFirst: start) readStream nextWhile: [:each | each last ~~ $: and: [each ~= ';']].
        ^((' ' join: argument) allRegexMatches: '\w+') asArray collect: [:each | each asSymbol]
    ]
]
