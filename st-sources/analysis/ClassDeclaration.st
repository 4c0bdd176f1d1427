Object subclass: ClassDeclaration [
    | part mention name superclassName members |
    <comment: 'I am what one place in a source file says of a class, in a head or in a statement: that it exists, or
that it has some more variables, pools or traits.'>

    "By the keyword that they follow in a statement."
    Roles := IdentityDictionary newFromPairs: #(
        instanceVariableNames: field  slots: field  addInstVarName: field  addInstVarNamed: field
        classVariableNames: shared  sharedVariables: shared  addClassVarName: shared  addClassVarNamed: shared
        poolDictionaries: pool  sharedPools: pool  addSharedPool: pool  uses: trait  traits: trait).

    ClassDeclaration class [
        ofHead: aSourcePart [
            | declaration |
            declaration := self in: aSourcePart at: aSourcePart owner.
            aSourcePart name ifNotNil: [declaration define: aSourcePart name under: aSourcePart superclassMention name].
            aSourcePart mentionsDo: [:each | declaration add: each name as: each role at: each].
            ^declaration
        ]
        in: aSourcePart at: aMention [ ^self new setPart: aSourcePart mention: aMention ]
        knowsKeyword: aSymbol [ ^Roles includesKey: aSymbol ]
    ]

    setPart: aSourcePart mention: aMention [
        part := aSourcePart.
        mention := aMention.
        name := aMention ifNotNil: [(aMention literalText ifNil: [aMention name]) asSymbol].
        members := OrderedCollection new
    ]

    part [ ^part ]
    mention [ "Of the class's name." ^mention ]
    name [ "With its namespaces, if I define it." ^name ]
    superclassName [ "Nil unless I define the class. Empty if that is computed." ^superclassName ]
    isDefinition [ ^superclassName notNil ]
    membersDo: aBlock [
        "With the name, the role and the mention of each."
        members do: [:each | aBlock valueWithArguments: each]
    ]

    define: fullName under: aSymbol [
        name := fullName.
        superclassName := aSymbol
    ]
    addWhatFollows: keyword classSide: isClassSide [
        | role |
        role := Roles at: keyword text asSymbol ifAbsent: [^self].
        (isClassSide and: [role == #field]) ifTrue: [role := #classField].
        keyword valueMentions do: [:each |
            (role == #trait and: [each role == #symbol])
                ifTrue: [self add: each name as: #symbol at: each]
                ifFalse: [(self namesIn: each as: role) do: [:word | self add: word asSymbol as: role at: each]]]
    ]

    "Private"
    add: aSymbol as: role at: aMention [ members add: {aSymbol. role. aMention} ]
    namesIn: aMention as: role [
        aMention literalText ifNotNil: [:text | ^text substrings].
        aMention role == #variable & (role == #pool | (role == #trait)) ifTrue: [^{aMention name}].
        "A variable whose name is computed could be any."
        ^(#(variable local) includes: aMention role) ifTrue: [#(*)] ifFalse: [#()]
    ]
]
