Object subclass: ClassOutline [
    | program name live isMeta otherSide superclass mixins subclasses methods variables shared pools definitions
      isOpen hasUnknownVariables visible spelling |
    <comment: 'I am a class or a metaclass as it would be if a program''s files were loaded. I add what those say to
the live one, if it is already in the image.'>

    ClassOutline class >> named: aSymbol in: aProgramOutline live: classOrNil [
        | class meta |
        class := self new setProgram: aProgramOutline name: aSymbol live: classOrNil isMeta: false.
        meta := self new setProgram: aProgramOutline name: aSymbol live: (classOrNil ifNotNil: #class) isMeta: true.
        meta setOtherSide: class.
        ^class setOtherSide: meta
    ]

    setProgram: aProgramOutline name: aSymbol live: behaviorOrNil isMeta: aBoolean [
        program := aProgramOutline.
        name := aSymbol.
        live := behaviorOrNil.
        isMeta := aBoolean.
        methods := IdentityDictionary new.
        variables := OrderedIdentityDictionary new.
        shared := IdentityDictionary new.
        mixins := pools := definitions := #().
        subclasses := OrderedCollection new.
        isOpen := hasUnknownVariables := false
    ]
    setOtherSide: aClassOutline [ otherSide := aClassOutline ]

    name [ ^name ]
    live [ "The class or metaclass in the image, or nil." ^live ]
    isMeta [ ^isMeta ]
    classSide [ ^isMeta ifTrue: [self] ifFalse: [otherSide] ]
    instanceSide [ ^isMeta ifTrue: [otherSide] ifFalse: [self] ]
    definitions [
        "The ClassDeclarations that make me. Separate scripts may each have one."
        ^self instanceSide ownDefinitions
    ]
    isDefinedIn: survey [ ^self definitions anySatisfy: [:each | each part survey == survey] ]
    printOn: aStream [ aStream << name << (isMeta ifTrue: [' class'] ifFalse: ['']) ]

    "Hierarchy"
    superclass [
        ^superclass ifNil: [superclass := live ifNotNil: [live superclass ifNotNil: [:it | program outlineOf: it]]]
    ]
    inherits: aBlock [
        "Whether it holds for me, or for any class or trait that I take methods from."
        ^(aBlock value: self) or: [(mixins anySatisfy: [:each | each inherits: aBlock])
            or: [self superclass notNil and: [superclass inherits: aBlock]]]
    ]
    withAncestorsDo: aBlock [ self inherits: [:each | aBlock value: each. false] ]
    anyDescendant: aBlock [
        ^subclasses , (live ifNil: [#()] ifNotNil: [live subclasses collect: [:each | program outlineOf: each]])
            anySatisfy: [:each | (aBlock value: each) or: [each anyDescendant: aBlock]]
    ]
    isOpen [ "Whether I inherit from something unknown." ^self inherits: [:each | each hasUnknownParent] ]
    isTrait [ ^self instanceSide superclass notNil and: [self instanceSide superclass name == #Trait] ]

    "Methods"
    methodAt: selector [
        "My own: a SourcePart, a CompiledMethod or nil."
        ^methods at: selector ifAbsent: [live ifNotNil: [live methodAt: selector]]
    ]
    lookUp: selector [
        | each |
        each := self.
        [each isNil] whileFalse: [
            (each methodAt: selector) ifNotNil: [:method | ^method].
            each mixins do: [:mixin | (mixin lookUp: selector) ifNotNil: [:method | ^method]].
            each := each superclass].
        ^nil
    ]
    lookUpInherited: selector [
        "For a send to super."
        (mixins copyWith: self superclass) do: [:each |
            each ifNotNil: [(each lookUp: selector) ifNotNil: [:method | ^method]]].
        ^nil
    ]
    selectorsDo: aBlock [
        methods keysDo: aBlock.
        live ifNotNil: [live selectorsDo: aBlock]
    ]
    allSelectors [
        | all |
        all := IdentitySet new.
        self withAncestorsDo: [:class | class selectorsDo: [:each | all add: each]].
        ^all
    ]
    selectorNearest: selector [ ^(spelling ifNil: [spelling := Spelling among: self allSelectors]) nearest: selector ]
    answersAnything [ ^self inherits: [:each | each handlesUnknownMessages] ]
    handlesUnknownMessages [ ^name ~~ #ProtoObject and: [(self methodAt: #doesNotUnderstand:) notNil] ]

    "Variables"
    visibleVariables [
        "By name, the Mention that declares each, or else true."
        ^visible ifNil: [
            visible := IdentityDictionary new.
            self withAncestorsDo: [:each | each addVariablesTo: visible].
            self instanceSide withAncestorsDo: [:each | each addSharedTo: visible. each addPoolsTo: visible].
            visible]
    ]
    ownVariableNames [ ^variables keys , (live ifNil: [#()] ifNotNil: #instVarNames) ]
    mayHaveVariable: aSymbol [
        "Whether one that is not among the visible ones could exist all the same."
        (self isOpen or: [self instanceSide inherits: [:each | each hasUnknownVariables]]) ifTrue: [^true].
        aSymbol first isUppercase ifTrue: [^self instanceSide inherits: [:each | each hasUnknownPool]].
        ^self isTrait and: [program anyClassHasVariable: aSymbol]
    ]
    hasStandInFor: aSymbol [
        "A method marked <variable>."
        | method |
        method := (self lookUp: aSymbol) ifNil: [^false].
        ^method class == SourcePart ifTrue: [method hasPragma: #variable] ifFalse: [method hasPragmaNamed: #variable]
    ]

    "Building"
    addDefinition: aClassDeclaration [ definitions := definitions copyWith: aClassDeclaration ]
    addMethod: aSourcePart [
        "Answers the one that it replaces, or nil."
        | earlier |
        earlier := methods at: aSourcePart name ifAbsent: [nil].
        methods at: aSourcePart name put: aSourcePart.
        ^earlier
    ]
    addParent: classOrNil [
        "The first is my superclass. Nil stands for one that is unknown."
        (classOrNil isNil or: [classOrNil inherits: [:each | each == self]]) ifTrue: [^self beOpen].
        self takeParent: classOrNil.
        otherSide takeParent: classOrNil classSide
    ]
    beRoot [ otherSide takeParent: (program outlineOf: Class) ]
    addTrait: classOrNil [
        (classOrNil isNil or: [classOrNil inherits: [:each | each == self]]) ifTrue: [^self beOpen].
        self takeMixin: classOrNil.
        otherSide takeMixin: classOrNil classSide
    ]
    add: aSymbol as: role at: aMention [
        aSymbol == #* ifTrue: [^hasUnknownVariables := true].
        role == #field ifTrue: [variables at: aSymbol put: aMention].
        role == #classField ifTrue: [otherSide add: aSymbol as: #field at: aMention].
        role == #shared ifTrue: [shared at: aSymbol put: aMention].
        role == #pool ifTrue: [pools := pools copyWith: aSymbol]
    ]

    "Private"
    ownDefinitions [ ^definitions ]
    mixins [ ^mixins ]
    hasUnknownParent [ ^isOpen ]
    hasUnknownVariables [ ^hasUnknownVariables ]
    hasVariable: aSymbol [ ^variables includesKey: aSymbol ]
    beOpen [
        isOpen := true.
        isMeta ifFalse: [otherSide beOpen]
    ]
    takeParent: aClassOutline [
        aClassOutline == self superclass ifTrue: [^self].
        superclass ifNil: [superclass := aClassOutline] ifNotNil: [self takeMixin: aClassOutline].
        aClassOutline addSubclass: self
    ]
    takeMixin: aClassOutline [ (mixins includes: aClassOutline) ifFalse: [mixins := mixins copyWith: aClassOutline] ]
    addSubclass: aClassOutline [ subclasses add: aClassOutline ]

    poolNames [ ^live ifNil: [pools] ifNotNil: [pools , live sharedPoolNames] ]
    poolNamed: aSymbol [ ^program classNamed: aSymbol in: name namespacePart ]
    hasUnknownPool [ ^self poolNames anySatisfy: [:each | (self poolNamed: each) isNil] ]
    addVariablesTo: all [
        variables keysAndValuesDo: [:key :mention | all at: key ifAbsentPut: [mention]].
        live ifNotNil: [live instVarNames do: [:each | all at: each ifAbsentPut: [true]]]
    ]
    addSharedTo: all [
        shared keysAndValuesDo: [:key :mention | all at: key ifAbsentPut: [mention]].
        live ifNotNil: [live classVarNames do: [:each | all at: each ifAbsentPut: [true]]]
    ]
    addPoolsTo: all [
        self poolNames do: [:pool |
            (self poolNamed: pool) ifNotNil: [:it | it withAncestorsDo: [:each | each addSharedTo: all]]]
    ]
]
