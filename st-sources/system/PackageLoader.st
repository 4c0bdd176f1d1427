Object subclass: PackageLoader [
    | loaders isLenient failureBlock leftOut definitions preamble hasTraits touched toInitialize initialized
      isScript reload |
    <comment: 'I load files as one package, whatever their order: classes, after their superclasses and traits; then
methods and extensions; then statements; then each class-side initialize that no statement sends. A single file simply
runs from top to bottom before that last step. A Reload decides how much of that a file needs that was loaded before.'>

    "The names of classes whose initialize is still due, perhaps from a load that failed."
    Uninitialized := IdentitySet new.

    PackageLoader class >> load: paths [ ^ProjectLoader new load: paths ]

    initialize [ isLenient := false ]
    beLenient [
        "A class that needs a missing one is then left out with a Warning. That is for packages which say what they
        require, since they expect the rest of their own system too."
        isLenient := true.
        leftOut := IdentitySet new
    ]
    onFailureDo: aBlock [
        "It is given any error in a statement or a class-side initialize, and the load goes on with the next."
        failureBlock := aBlock
    ]

    load: paths in: namespace [
        "Takes files and folders. Answers the classes that were defined or given methods."
        self prepare: paths in: namespace; carryOut.
        ^self classesNamed: touched
    ]
    prepare: paths in: namespace [
        "Compiles them, and runs nothing."
        | references folders |
        references := paths collect: [:each | each asFileReference].
        folders := references select: [:each | each isDirectory].
        loaders := SourceFinder new loadersFor: references in: namespace.
        self survey.
        (preamble anySatisfy: [:each | (each key itemAt: each value) selector == #require:]) ifTrue: [self beLenient].
        isScript := loaders size = 1 and: [touched isEmpty and: [folders isEmpty]].
        isScript ifFalse: [self prepareWith: folders]
    ]
    loaders [ ^loaders ]
    hasWorkLeft [ ^toInitialize notEmpty or: [loaders anySatisfy: [:each | each size > 0]] ]
    carryOut [
        isScript ifTrue: [^RequiredFiles load: loaders first path by: [loaders first run]].
        loaders size > 1 | isLenient ifTrue: [self carryOutDefinitions].
        RequiredFiles expect: loaders during: [
            loaders do: [:each | RequiredFiles load: each path by: [[self attempt: [each carryOutAll]] whileFalse]]].
        initialized do: [:each | Uninitialized remove: each ifAbsent: []].
        self initializeAll: (self classesNamed: (toInitialize select: [:each | Uninitialized includes: each])).
        reload ifNotNil: [reload finish]
    ]
    definedClasses [
        "Once I have loaded."
        ^self classesNamed: (definitions keys copyWithoutAll: (leftOut ifNil: [#()]))
    ]

    "Private"
    prepareWith: folders [
        reload := Reload ifNeededFor: loaders in: folders.
        Uninitialized addAll: (toInitialize reject: [:each | reload notNil and: [reload keepsInitializeOf: each]]).
        reload ifNotNil: [reload startInitializing: Uninitialized].
        loaders do: [:each | each record]
    ]
    attempt: aBlock [
        "Answers whether it came to its end."
        failureBlock ifNil: [aBlock value. ^true].
        ^[aBlock value. true] on: Error - SourceError do: [:error | failureBlock value: error. false]
    ]

    survey [
        definitions := OrderedDictionary new.
        preamble := OrderedCollection new.
        touched := OrderedCollection new.
        toInitialize := OrderedCollection new.
        initialized := IdentitySet new.
        self itemsDo: [:item :loader :index | self note: item selector with: item arguments in: loader at: index]
    ]
    note: kind with: arguments in: loader at: index [
        kind == #install:in:classSide: ifTrue: [^self noteMethod: arguments].
        kind == #run:inClass:defining:under: ifTrue: [
            self noteStatement: (arguments at: 1).
            ^self noteClass: (arguments at: 3) under: (arguments at: 4) in: loader at: index].
        kind == #define:under:shape:variables:classSide:shared:pools:comment:category:traits:
            ifTrue: [^self noteClass: (arguments at: 1) under: (arguments at: 2) in: loader at: index].
        kind == #declare: ifFalse: [preamble addLast: loader -> index]
    ]
    noteClass: name under: superclassName in: loader at: index [
        name ifNotNil: [touched addLast: name].
        superclassName ifNil: [^self].
        definitions at: name ifAbsentPut: [{superclassName. loader. index}]
    ]
    noteMethod: arguments [
        | className |
        className := arguments at: 2.
        (touched notEmpty and: [touched last == className]) ifFalse: [touched addLast: className].
        ((arguments at: 3) and: [(arguments at: 1) selector == #initialize]) ifTrue: [toInitialize addLast: className]
    ]
    noteStatement: code [
        1 to: code basicSize do: [:index |
            (code basicAt: index) == #initialize ifTrue: [
                ^code literals do: [:each |
                    each isSymbol ifTrue: [initialized add: each; add: (code environment qualify: each)]]]]
    ]
    itemsDo: aBlock [
        loaders do: [:loader |
            1 to: loader size do: [:index |
                (loader itemAt: index) ifNotNil: [:item | aBlock value: item value: loader value: index]]]
    ]

    carryOutDefinitions [
        "All but the statements."
        | absentClasses |
        absentClasses := Set new.
        loaders do: [:each | each absentClasses: absentClasses. isLenient ifTrue: [each beLenient]].
        preamble do: [:each | each key carryOut: each value].
        hasTraits := definitions anySatisfy: [:each | each first endsWith: #Trait].
        definitions keys do: [:each | self define: each].
        self itemsDo: [:item :loader :index |
            item selector == #run:inClass:defining:under: ifFalse: [loader carryOut: index]]
    ]
    define: name [
        | place |
        place := (definitions at: name ifAbsent: [^self defineFurtherOut: name]) ifNil: [^self].
        definitions at: name put: nil.
        self define: place first.
        (hasTraits and: [(place second itemAt: place third) notNil])
            ifTrue: [(SourceItem in: place second at: place third) possibleTraitNames do: [:each | self define: each]].
        isLenient ifFalse: [^place second carryOut: place third].
        (leftOut includes: place first) ifTrue: [^self leaveOut: name because: nil].
        [place second carryOut: place third] on: SourceError, UndefinedVariable do: [:error |
            (error tag == #missingClass or: [error isKindOf: UndefinedVariable]) ifFalse: [error pass].
            self leaveOut: name because: error]
    ]
    defineFurtherOut: name [
        "Outer.Inner.Name may be Outer.Name, or Inner.Name."
        | path |
        path := name namespacePart ifNil: [^self].
        self define: (path namespacePart ifNil: [name withoutNamespace] ifNotNil: [:outer |
            self define: (name asString copyAfter: $.) asSymbol.
            (outer , '.' , name withoutNamespace) asSymbol])
    ]
    leaveOut: name because: errorOrNil [
        "Its subclasses go without a word, unless they have tests."
        | hasTests |
        hasTests := false.
        self itemsDo: [:message :loader :index | | item |
            item := SourceItem in: loader at: index.
            (item className == name or: [item isStatement and: [item mentionsAnyOf: {name}]]) ifTrue: [
                hasTests := hasTests | (item isMethod and: [item method selector beginsWith: 'test']).
                loader skip: index]].
        leftOut add: name.
        touched := touched copyWithout: name.
        Uninitialized remove: name ifAbsent: [].
        errorOrNil notNil | hasTests
            ifTrue: [(ClassLeftOut new hasTests: hasTests) signal: name , ' is left out' because: errorOrNil]
    ]

    classesNamed: names [
        ^(names asArray withoutDuplicates collect: [:each | Smalltalk classNamed: each]) copyWithout: nil
    ]
    initializeAll: classes [
        | pending |
        pending := (self superclassesFirst: (classes reject: [:each | each isTrait])) asIdentitySet.
        pending asArray do: [:each | self initialize: each among: pending waiting: #()]
    ]
    initialize: class among: pending waiting: dependents [
        "After its superclasses and, where that makes no circle, after the classes that its method names."
        | named |
        ((pending includes: class) and: [dependents noneSatisfy: [:each | class includesBehavior: each]])
            ifFalse: [^self].
        named := (class class lookupSelector: #initialize) withAllBlocks flatCollect: [:each |
            each literals select: [:literal | literal isSymbol]
                thenCollect: [:name | class homeNamespace qualify: name]].
        class allSuperclasses reversed , (self classesNamed: named)
            do: [:each | self initialize: each among: pending waiting: (dependents copyWith: class)].
        pending remove: class.
        self attempt: [Snapshot statement: [self sendInitializeTo: class]].
        Uninitialized remove: class globalName ifAbsent: []
    ]
    sendInitializeTo: class [
        isLenient ifFalse: [^class initialize].
        [class initialize] on: UndefinedVariable do: [:error |
            error name first isUppercase ifFalse: [error pass].
            ClassLeftOut new signal: 'The rest of ' , class name , ' class>>initialize is left out' because: error]
    ]
    superclassesFirst: classes [
        "Pools come before all else, since other classes read them."
        | rank |
        rank := [:class | (class inheritsFrom: SharedPool) ifTrue: [0] ifFalse: [class allSuperclasses size]].
        ^((classes collect: [:each | each -> (rank value: each)]) sort: [:a :b | a value <= b value]) collect: #key
    ]
]
