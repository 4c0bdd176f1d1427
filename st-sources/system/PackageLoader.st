Object subclass: PackageLoader [
    | visited loaders definitions touched toInitialize initialized |
    <comment: 'I load files and folders as one package, whatever their order: classes, superclasses first; then methods
and extensions; then statements; then each class-side initialize that no statement sends. A single file simply runs from
top to bottom before that last step. A Reload decides how much of that a file needs that was loaded before.'>

    "The names of classes whose initialize is still due, perhaps from a load that failed."
    Uninitialized := IdentitySet new.

    PackageLoader class >> load: paths [ ^self new load: paths ]
    PackageLoader class >> fileInPackages: names [ names do: [:each | self fileInPackage: each] ]
    PackageLoader class >> fileInPackage: name [
        "How a script for GNU Smalltalk asks for a package."
        (#('SUnit' 'Announcements') includes: name)
            ifFalse: [self error: name , ' is not part of the library; load its files with -l or FileStream fileIn:']
    ]

    load: paths [
        "Answers the classes that were defined or given methods."
        | files reload |
        visited := Set new.
        files := (paths flatCollect: [:each | self sourcesIn: each asFileReference]) asArray.
        loaders := files collect: [:each | SourceLoader onFile: each].
        self survey.
        (loaders size = 1 and: [touched isEmpty and: [paths first asFileReference isDirectory not]])
            ifTrue: [loaders first run. ^#()].
        reload := self prepare: paths.
        loaders size > 1 ifTrue: [
            definitions keys do: [:each | self define: each].
            self itemsDo: [:item :loader :index |
                item selector == #run:inClass:defining:under: ifFalse: [loader carryOut: index]]].
        loaders do: [:each | each carryOutAll].
        initialized do: [:each | Uninitialized remove: each ifAbsent: []].
        self initializeAll: (self classesNamed: (toInitialize select: [:each | Uninitialized includes: each])).
        reload ifNotNil: [reload finish].
        ^self classesNamed: touched
    ]

    "Private"
    sourcesIn: reference [
        "A file or a folder counts once, however many links lead to it."
        | children |
        ((reference isPlainFile or: [reference isDirectory])
            and: [(visited addNewElement: reference canonicalize pathString) not]) ifTrue: [^#()].
        reference isDirectory ifFalse: [^{reference}].
        (reference extension = 'package' and: [(reference / 'monticello.meta') exists]) ifTrue: [
            ^InvalidArgument signal: reference pathString , ' is a FileTree package; convert it to Tonel'].
        children := reference children asArray select: [:each |
            (each basename beginsWith: '.') not and: [each isDirectory or: [each extension asLowercase = 'st']]].
        ^(children sort: [:a :b | a basename <= b basename]) flatCollect: [:each | self sourcesIn: each]
    ]

    prepare: paths [
        "Answers the Reload, if one is needed."
        | folders reload |
        folders := paths collect: [:each | each asFileReference] thenSelect: [:each | each isDirectory].
        reload := Reload ifNeededFor: loaders in: folders.
        Uninitialized addAll: (toInitialize reject: [:each | reload notNil and: [reload keepsInitializeOf: each]]).
        reload ifNotNil: [reload startInitializing: Uninitialized].
        loaders do: [:each | each record].
        ^reload
    ]

    survey [
        definitions := OrderedDictionary new.
        touched := OrderedCollection new.
        toInitialize := OrderedCollection new.
        initialized := IdentitySet new.
        self itemsDo: [:item :loader :index | | selector arguments |
            selector := item selector.
            arguments := item arguments.
            selector == #install:in:classSide: ifTrue: [self noteMethod: arguments].
            selector == #run:inClass:defining:under: ifTrue: [
                self noteStatement: (arguments at: 1).
                self noteClass: (arguments at: 3) under: (arguments at: 4) in: loader at: index].
            selector == #define:under:shape:variables:classSide:shared:pools:comment:category:
                ifTrue: [self noteClass: (arguments at: 1) under: (arguments at: 2) in: loader at: index]]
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
            (code basicAt: index) == #initialize ifTrue: [^initialized addAll: code literals]]
    ]

    define: name [
        | place |
        place := (definitions at: name ifAbsent: [nil]) ifNil: [^self].
        definitions at: name put: nil.
        self define: place first.
        place second carryOut: place third
    ]

    itemsDo: aBlock [
        loaders do: [:loader |
            1 to: loader size do: [:index |
                (loader itemAt: index) ifNotNil: [:item | aBlock value: item value: loader value: index]]]
    ]

    classesNamed: names [
        ^(names asArray withoutDuplicates collect: [:each | Smalltalk classNamed: each]) copyWithout: nil
    ]

    initializeAll: classes [
        | pending |
        pending := (self superclassesFirst: classes) asIdentitySet.
        pending asArray do: [:each | self initialize: each among: pending waiting: #()]
    ]
    initialize: class among: pending waiting: dependents [
        "After its superclasses and, where that makes no circle, after the classes that its method names."
        | named |
        ((pending includes: class) and: [dependents noneSatisfy: [:each | class includesBehavior: each]])
            ifFalse: [^self].
        named := (class class lookupSelector: #initialize) withAllBlocks
            flatCollect: [:each | each literals select: [:literal | literal isSymbol]].
        class allSuperclasses reversed , (self classesNamed: named)
            do: [:each | self initialize: each among: pending waiting: (dependents copyWith: class)].
        pending remove: class.
        Snapshot statement: [class initialize].
        Uninitialized remove: class name ifAbsent: []
    ]
    superclassesFirst: classes [
        "Pools come before all else, since other classes read them."
        | rank |
        rank := [:class | (class inheritsFrom: SharedPool) ifTrue: [0] ifFalse: [class allSuperclasses size]].
        ^((classes collect: [:each | each -> (rank value: each)]) sort: [:a :b | a value <= b value]) collect: #key
    ]
]
