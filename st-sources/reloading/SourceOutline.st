Object subclass: SourceOutline [
    | definitions variables methods initializers declaredNames statements |
    <comment: 'I say what some source files define, taken together, so that two versions can be compared. Where they
disagree, the file that was added last counts.'>

    initialize [
        definitions := Dictionary new.
        methods := Dictionary new.
        initializers := Dictionary new.
        variables := Set new.
        declaredNames := IdentitySet new.
        statements := OrderedCollection new
    ]

    add: items [
        "Takes the SourceItems of one file, and answers them."
        items do: [:each |
            each isStatement ifTrue: [statements add: each].
            each isMethod ifTrue: [methods at: each key put: each].
            each isDeclaration ifTrue: [declaredNames addAll: each declaredNames].
            each definesClass ifTrue: [definitions at: each className put: each].
            (each definesClass or: [each isHead]) ifTrue: [variables addAll: each variables]].
        ((items select: [:each | each isInitializer and: [each isDone]]) groupedBy: [:each | each key])
            keysAndValuesDo: [:key :group | initializers at: key put: (group collect: [:each | each code]) asArray].
        ^items
    ]

    definitions [ "SourceItems, by the name of their class." ^definitions ]
    defines: className [ ^definitions includesKey: className ]
    variables [ ^variables ]
    methods [ "SourceItems, by their keys." ^methods ]
    declaredNames [ ^declaredNames ]
    statements [ ^statements ]
    initializersAt: key [ "The code that sets one variable." ^initializers at: key ifAbsent: [#()] ]
    initializes: key as: anOutline [ ^(self initializersAt: key) = (anOutline initializersAt: key) ]
    presentClassNamed: name [
        "The one that my items are about, or nil. A definition makes a new class if the name is that of a library class,
        or of one outside its namespace."
        ^(Smalltalk classNamed: name) ifNotNil: [:class |
            ((class isLibrary or: [class globalName ~~ name]) and: [self defines: name]) ifFalse: [class]]
    ]
]
