"How classes and methods stand to traits."

Object extend [ isTrait [ ^false ] ]

Collection extend [
    asTraitComposition [ ^TraitSum of: (self asArray flatCollect: [:each | each asTraitComposition parts]) ]
]

Behavior extend [
    isTrait [ ^self instanceSide superclass == Trait ]
    asTraitComposition [ ^TraitTerm of: self ]
    traitComposition [ ^self traitUse ifNil: [#() asTraitComposition] ifNotNil: [:use | use composition] ]
    hasTraitComposition [ ^self traitUse notNil and: [self traitComposition isEmpty not] ]
    traits [ "Those that I use myself." ^self traitComposition traits ]
    allTraits [
        "Also those that they use."
        ^(self traits flatCollect: [:each | {each} , each allTraits]) withoutDuplicates
    ]
    usesTrait: aTrait [ ^self allTraits includes: aTrait ]
    traitUsers [ "Those that name me in their composition." ^self traitUse ifNil: [#()] ifNotNil: [:use | use users] ]
    localMethods [ "Without those that come from traits." ^self methods reject: [:each | each isFromTrait] ]
    localSelectors [ ^self localMethods collect: [:each | each selector] ]
    includesLocalSelector: selector [ ^((self methodAt: selector) ifNil: [^false]) isFromTrait not ]
    localInstVarNames [ ^instVarNames copyWithoutAll: (self traitUse ifNil: [#()] ifNotNil: [:use | use variables]) ]

    "Private"
    traitUse [
        "Nil unless I have had to do with traits."
        ^self instanceSide traitUses ifNotNil: [:both | self isMeta ifTrue: [both second] ifFalse: [both first]]
    ]
    ensureTraitUse [
        self instanceSide ensureTraitUses.
        ^self traitUse
    ]
    allTraitUsers [ ^self traitUsers flatCollect: [:each | {each} , each allTraitUsers] ]
]

Class extend [
    uses: composition [ "Replaces my traits, on both sides." self setTraits: composition classTraits: nil ]
    addToComposition: composition [ self addTraits: composition asTraitComposition classTraits: nil ]

    subclass: aSymbol uses: composition [ ^(ClassDefinition named: aSymbol under: self) traits: composition; define ]
    subclass: aSymbol uses: composition instanceVariableNames: variables classVariableNames: shared package: topic [
        ^self subclass: aSymbol uses: composition instanceVariableNames: variables classVariableNames: shared
            poolDictionaries: '' category: topic
    ]
    subclass: aSymbol uses: composition instanceVariableNames: variables classVariableNames: shared category: topic [
        ^self subclass: aSymbol uses: composition instanceVariableNames: variables classVariableNames: shared
            package: topic
    ]
    subclass: aSymbol uses: composition instanceVariableNames: variables classVariableNames: shared
            poolDictionaries: pools package: topic [
        ^self subclass: aSymbol uses: composition instanceVariableNames: variables classVariableNames: shared
            poolDictionaries: pools category: topic
    ]
    subclass: aSymbol uses: composition instanceVariableNames: variables classVariableNames: shared
            poolDictionaries: pools category: topic [
        ^(ClassDefinition named: aSymbol under: self)
            traits: composition; variables: variables; shared: shared; pools: pools; category: topic; define
    ]

    "Private"
    traitUses [ ^traits ]
    ensureTraitUses [ traits ifNil: [traits := {TraitUse of: self. TraitUse of: self class}] ]
    setTraits: composition classTraits: classComposition [
        "Without one for the class side, that keeps what it says of these same traits, or else takes all of them."
        | classSide |
        self ensureTraitUse compose: composition asTraitComposition.
        classSide := self traitComposition classSide.
        (classComposition notNil or: [classSide traits ~= self class traits])
            ifTrue: [self class uses: (classComposition ifNil: [classSide])]
    ]
    addTraits: composition classTraits: classComposition [
        "In place of what I took from them before."
        | plus |
        plus := [:old :new |
            (old parts reject: [:each | each traits includesAny: new traits]) asTraitComposition + new].
        self setTraits: (plus value: self traitComposition value: composition)
            classTraits: (plus value: self class traitComposition
                value: (classComposition ifNil: [composition classSide]))
    ]
]

Metaclass extend [
    uses: composition [ self ensureTraitUse compose: composition asTraitComposition ]
    uses: composition instanceVariableNames: names [
        self ensureTraitUse own: (ClassDefinition namesIn: names).
        self uses: composition; instanceVariableNames: names
    ]
    + other [ ^self asTraitComposition + other ]
    - selectors [ ^self asTraitComposition - selectors ]
    -- variableNames [ ^self asTraitComposition -- variableNames ]
    @ aliases [ ^self asTraitComposition @ aliases ]
]

CompiledMethod extend [
    isFromTrait [ ^((methodClass ifNotNil: [methodClass traitUse]) ifNil: [^false]) isCopy: self ]
    originMethod [
        "The one to edit: the trait's, if I am a copy of that, and otherwise myself."
        ^self isFromTrait ifTrue: [methodClass traitUse originalOf: self] ifFalse: [self]
    ]
    origin [ "The class or trait that I was written in." ^self originMethod methodClass ]

    "Private"
    copyNamed: aSymbol [ <primitive: 'copyMethod' error: why> ^self primitiveFailed: why ]
]
