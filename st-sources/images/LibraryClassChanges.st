Object subclass: LibraryClassChanges [
    | changedClass instVarNames classInstVarNames classVarNames methods removals |
    <comment: 'I am what a program has done to one library class, found by comparing the class with the library''s
source: the variables and methods that it added or replaced, and each behavior -> selector that it removed.'>

    LibraryClassChanges class >> all [
        | byName |
        byName := OrderedDictionary new.
        self librarySources do: [:file |
            | loader |
            loader := SourceLoader named: file name bytes: (file instVarNamed: #text).
            1 to: loader size do: [:index | self note: (loader itemAt: index) in: byName]].
        ^byName values reject: [:each | each isEmpty]
    ]
    LibraryClassChanges class >> note: item in: byName [
        | arguments changesTo |
        arguments := item arguments.
        changesTo := [:name | byName at: name ifAbsentPut: [self new setClass: (VariableScope library at: name)]].
        (item selector beginsWith: 'define:') ifTrue: [
            (changesTo value: arguments first)
                libraryDeclares: arguments fourth classSide: arguments fifth shared: arguments sixth].
        (item selector beginsWith: 'install:') ifTrue: [
            (changesTo value: arguments second) libraryHas: arguments first selector classSide: arguments third]
    ]
    LibraryClassChanges class >> librarySources [ <primitive: 'librarySources'> ]

    changedClass [ ^changedClass ]
    instVarNames [ ^instVarNames ]
    classInstVarNames [ ^classInstVarNames ]
    classVarNames [ ^classVarNames ]
    methods [ ^methods ]
    removals [ ^removals ]
    isEmpty [ ^{instVarNames. classInstVarNames. classVarNames. methods. removals} allSatisfy: [:each | each isEmpty] ]

    "Private"
    setClass: aClass [
        changedClass := aClass.
        instVarNames := aClass instVarNames.
        classInstVarNames := aClass class instVarNames.
        classVarNames := aClass classVarNames.
        methods := aClass class methods , aClass methods reject: [:each | each isLibrary].
        removals := #()
    ]
    libraryDeclares: names classSide: classSideNames shared: sharedNames [
        instVarNames := instVarNames copyWithoutAll: names.
        classInstVarNames := classInstVarNames copyWithoutAll: classSideNames.
        classVarNames := classVarNames copyWithoutAll: sharedNames
    ]
    libraryHas: selector classSide: isClassSide [
        | behavior |
        behavior := isClassSide ifTrue: [changedClass class] ifFalse: [changedClass].
        (behavior includesSelector: selector) ifFalse: [removals := removals copyWith: behavior -> selector]
    ]
]
