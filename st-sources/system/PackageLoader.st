Object subclass: PackageLoader [
    | loaders definitions toInitialize |
    <comment: 'I load files and folders as one package, whatever their order: classes, superclasses first; then methods
and extensions; then statements; then each class-side initialize that no statement sends. A single file simply runs from
top to bottom before that last step.'>

    PackageLoader class >> load: paths [ ^self new load: paths ]

    load: paths [
        "Answers the classes that were defined or given methods."
        | touched |
        loaders := (paths flatCollect: [:each | self sourcesIn: each asFileReference]) collect: [:each | SourceLoader onFile: each].
        touched := self survey.
        loaders size > 1 ifTrue: [
            definitions keys do: [:each | self define: each].
            self carryOutAll: [:item | item selector ~~ #run:inClass:defining:under:]].
        loaders do: [:each | each run].
        (self superclassesFirst: (self classesNamed: toInitialize))
            do: [:each | Snapshot statement: [each initialize]].
        ^self classesNamed: touched
    ]

    sourcesIn: reference [
        reference isDirectory ifFalse: [^{reference}].
        ^((reference children reject: [:each | each basename beginsWith: '.']) asArray sort: [:a :b | a basename <= b basename])
            flatCollect: [:each | (each isDirectory or: [each extension = 'st']) ifTrue: [self sourcesIn: each] ifFalse: [#()]]
    ]

    survey [
        | touched initializing |
        definitions := OrderedDictionary new.
        touched := OrderedDictionary new.
        toInitialize := OrderedCollection new.
        initializing := OrderedCollection new.
        self itemsDo: [:item :loader :index | | arguments |
            arguments := item arguments.
            (self definedBy: item) ifNotNil: [:names |
                touched at: names first put: true.
                definitions at: names first ifAbsentPut: [{names last. loader. index}]].
            item selector == #install:in:classSide: ifTrue: [
                touched at: arguments second put: true.
                (arguments third and: [arguments first selector == #initialize]) ifTrue: [toInitialize add: arguments second]].
            (item selector == #run:inClass:defining:under: and: [arguments first sendsSelector: #initialize])
                ifTrue: [initializing addAll: arguments first literals]].
        toInitialize := toInitialize withoutDuplicates copyWithoutAll: initializing.
        ^touched keys
    ]

    definedBy: item [
        "The names of the class that it defines and of the superclass, or nil."
        | names |
        item selector == #run:inClass:defining:under: ifTrue: [names := item arguments last: 2].
        (item selector beginsWith: 'define:') ifTrue: [names := item arguments first: 2].
        ^(names isNil or: [names includes: nil]) ifFalse: [names]
    ]

    define: name [
        | place |
        place := (definitions at: name ifAbsent: [nil]) ifNil: [^self].
        definitions at: name put: nil.
        self define: place first.
        place second carryOut: place third
    ]

    carryOutAll: aBlock [ self itemsDo: [:item :loader :index | (aBlock value: item) ifTrue: [loader carryOut: index]] ]

    itemsDo: aBlock [
        loaders do: [:loader |
            1 to: loader size do: [:index | (loader itemAt: index) ifNotNil: [:item | aBlock value: item value: loader value: index]]]
    ]

    classesNamed: names [ ^(names asArray collect: [:each | Smalltalk at: each ifAbsent: [nil]]) select: [:each | each isClass] ]

    superclassesFirst: classes [
        "Pools come before all else, since other classes read them."
        | rank |
        rank := [:class | (class inheritsFrom: SharedPool) ifTrue: [0] ifFalse: [class allSuperclasses size]].
        ^classes sorted: [:a :b | (rank value: a) <= (rank value: b)]
    ]
]
