ReplCommands extend [
    showClass: name [
        <command: 'class CLASS' help: 'show a class''s comment, variables and methods'>
        | class |
        class := (self behaviorNamed: name) instanceSide.
        terminal sayHeading: (' < ' join: (class withAllSuperclasses collect: #name)).
        class comment ifNotEmpty: [:comment | stdout << comment; nl].
        self list: class allInstVarNames as: 'Instance variables'; list: class classVarNames as: 'Class variables'.
        self list: class class instVarNames as: 'Class-instance variables'.
        self list: (class subclasses collect: #name) sort as: 'Subclasses'.
        self list: class class selectors as: 'Class methods'; list: class selectors as: 'Methods'
    ]
    showSource: name [
        <command: 'source CLASS>>SELECTOR' help: 'show a method; for a selector alone, all of that name'>
        ((name includesSubstring: '>>') & name first isLetter
            ifTrue: [{self methodNamed: name}]
            ifFalse: [self methodsFor: name]) do: [:method |
                terminal sayAside: method printString , ' (' , method location , ')' on: stdout.
                stdout << (self textOf: method); nl]
    ]
    implementors: name [
        <command: 'implementors SELECTOR' help: 'list the methods of that name'>
        self listMethods: (self methodsFor: name)
    ]
    senders: name [
        <command: 'senders SELECTOR' help: 'list the methods that send it'>
        self listMethods: ((Smalltalk sendersOf: (self selectorIn: name))
            ifEmpty: [self refuse: 'No method sends ' , (self selectorIn: name) printString])
    ]
    apropos: word [
        <command: 'apropos WORD' help: 'search the names of classes and methods, and their comments'>
        | has classes methods names selectors commented |
        has := [:text | text notNil and: [text includesSubstring: word caseSensitive: false]].
        classes := Smalltalk allClasses asArray.
        methods := Smalltalk allMethods asArray reject: [:each | each isFromTrait].
        names := (classes collect: #globalName) select: has.
        selectors := ((methods collect: #selector) select: has) asSet.
        commented := classes , methods select: [:each | has value: each comment].
        names isEmpty & selectors isEmpty & commented isEmpty
            ifTrue: [self refuse: 'No name or comment has ' , word printString].
        self list: names sorted as: 'Classes'; list: selectors sorted as: 'Selectors'.
        commented ifNotEmpty: [terminal sayHeading: 'Comments'].
        commented do: [:each |
            stdout << '  ' << (each printString padRightTo: 40) << ' '.
            terminal sayAside: (each comment lines detect: has ifNone: ['']) trimBoth]
    ]

    "Private"
    list: names as: heading [ names isEmpty ifFalse: [terminal sayHeading: heading; sayInColumns: names] ]
    listMethods: methods [
        (methods sorted: [:a :b | a printString <= b printString]) do: [:each |
            stdout << '  ' << (each printString padRightTo: 40) << ' '.
            terminal sayAside: each location on: stdout]
    ]

    behaviorNamed: text [
        | words class |
        words := text substrings.
        (words size = 1 or: [words size = 2 and: [words last = 'class']])
            ifFalse: [self refuse: 'Name a class, as Point or Point class'].
        class := (Smalltalk classNamed: words first) ifNil: [
            self refuse: 'There is no class ' , words first suggesting: words first among: Smalltalk keys].
        ^words size = 1 ifTrue: [class] ifFalse: [class class]
    ]
    ownerIn: text [
        (text includesSubstring: '>>') ifFalse: [self refuse: 'Name a method, as Point>>x or Point class>>x:y:'].
        ^self behaviorNamed: (text copyUpTo: $>)
    ]
    selectorAfterOwnerIn: text [ ^self selectorIn: (text allButFirst: (text findString: '>>') + 1) ]
    selectorIn: text [
        | selector |
        selector := (text trimBoth withoutPrefix: '#') asSymbol.
        selector numArgs < 0 ifTrue: [self refuse: text trimBoth printString , ' is not a selector'].
        ^selector
    ]
    methodNamed: text [
        | class selector |
        class := self ownerIn: text.
        selector := self selectorAfterOwnerIn: text.
        ^(class lookupSelector: selector) ifNil: [
            self refuse: class name , ' has no method ' , selector suggesting: selector among: class allSelectors]
    ]
    methodsFor: text [
        | selector |
        selector := self selectorIn: text.
        ^(Smalltalk implementorsOf: selector) ifEmpty: [
            self refuse: 'No class implements ' , selector suggesting: selector among: Smalltalk allSelectors]
    ]

    textOf: aMethod [
        "The library's files indent each method, which shows on all lines but the first."
        ^aMethod isLibrary
            ifTrue: [aMethod sourceCode copyReplaceAll: String lf , '    ' with: String lf]
            ifFalse: [aMethod sourceCode]
    ]
]
