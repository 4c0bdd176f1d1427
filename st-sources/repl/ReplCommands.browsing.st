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
    edit: name [
        <command: 'edit CLASS>>SELECTOR' help: 'change or add a method in $EDITOR'>
        | class selector method original text |
        class := self ownerIn: name.
        selector := self selectorAfterOwnerIn: name.
        method := (class methodAt: selector) ifNotNil: [:found | found originMethod].
        method ifNotNil: [class := method methodClass].
        original := method ifNil: [self templateFor: selector] ifNotNil: [self textOf: method].
        text := self editText: (drafts at: class -> selector ifAbsent: [original]) keepingIn: class -> selector.
        text trimRight = original trimRight
            ifTrue: [terminal sayAside: 'Nothing changed.' on: stdout]
            ifFalse: [self compile: text trimRight in: class replacing: method].
        drafts removeKey: class -> selector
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
    templateFor: selector [
        | parts |
        parts := selector keywords withIndexCollect: [:each :index | each , ' argument' , index printString].
        ^(selector isUnary ifTrue: [selector asString] ifFalse: [' ' join: parts]) , String lf , '    ^self'
    ]
    editor [
        "A command for the shell, which may have options."
        ^((Smalltalk getenv: 'EDITOR') ifNil: ['']) ifEmpty: ['vi']
    ]
    editText: text keepingIn: key [
        "The draft stays until it has compiled."
        | folder file editor |
        folder := FileReference newTemporaryDirectory.
        file := folder / (key key instanceSide name , '.st').
        [file contents: text trimRight , String lf.
         editor := (OSCommand arguments: {'sh'. '-c'. self editor , ' "$1"'. 'sh'. file pathString}) runAttached.
         drafts at: key put: file contents] ensure: [folder deleteAll].
        editor succeeded ifFalse: [self refuse: 'The editor failed with status ' , editor status printString].
        ^drafts at: key
    ]
    compile: text in: class replacing: methodOrNil [
        | selector |
        selector := [class compile: text classified: (methodOrNil ifNotNil: #category)] on: SyntaxError do: [:error |
            error reportOn: stderr.
            self refuse: 'Not compiled. The same :edit takes up your text again.'].
        terminal sayAside: 'Compiled ' , (class >> selector) printString on: stdout
    ]
]
