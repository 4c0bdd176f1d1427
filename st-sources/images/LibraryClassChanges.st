Object subclass: LibraryClassChanges [
    | changedClass instVarNames classInstVarNames classVarNames poolNames hasNewComment methods removals |
    <comment: 'I am what a program has done to one library class, found by comparing the class with the library''s
source: the variables and methods that it added or replaced, and each behavior -> selector that it removed.'>

    LibraryClassChanges class >> all [
        | byName changesTo |
        byName := OrderedDictionary new.
        changesTo := [:name | byName at: name ifAbsentPut: [self new setClass: (VariableScope library at: name)]].
        SourceFile library do: [:file |
            file items do: [:item |
                item isHead | item isMethod ifTrue: [(changesTo value: item className) libraryHas: item]]].
        ^byName values reject: [:each | each isEmpty]
    ]

    changedClass [ ^changedClass ]
    instVarNames [ ^instVarNames ]
    classInstVarNames [ ^classInstVarNames ]
    classVarNames [ ^classVarNames ]
    poolNames [ ^poolNames ]
    hasNewComment [ ^hasNewComment ]
    methods [ ^methods ]
    removals [ ^removals ]
    isEmpty [
        ^(hasNewComment | changedClass hasTraitComposition) not
            and: [{instVarNames. classInstVarNames. classVarNames. poolNames. methods. removals} allSatisfy: #isEmpty]
    ]

    "Private"
    setClass: aClass [
        changedClass := aClass.
        instVarNames := aClass localInstVarNames.
        classInstVarNames := aClass class localInstVarNames.
        classVarNames := aClass classVarNames.
        poolNames := aClass sharedPoolNames.
        methods := aClass class localMethods , aClass localMethods reject: [:each | each isLibrary].
        removals := #()
    ]
    libraryHas: item [
        | behavior |
        item definesClass ifTrue: [hasNewComment := changedClass comment ~= item comment].
        item isHead ifTrue: [^item variables do: [:each | self libraryDeclares: each third as: each second]].
        behavior := item isClassSide ifTrue: [changedClass class] ifFalse: [changedClass].
        (behavior includesSelector: item method selector)
            ifFalse: [removals := removals copyWith: behavior -> item method selector]
    ]
    libraryDeclares: name as: kind [
        kind == #instance ifTrue: [instVarNames := instVarNames copyWithout: name].
        kind == #classSide ifTrue: [classInstVarNames := classInstVarNames copyWithout: name].
        kind == #pool ifTrue: [poolNames := poolNames copyWithout: name].
        kind == #shared ifTrue: [classVarNames := classVarNames copyWithout: name]
    ]
]
