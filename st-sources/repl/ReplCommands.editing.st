ReplCommands extend [
    edit: name [
        <command: 'edit CLASS>>SELECTOR' help: 'change or add a method in $EDITOR'>
        self edit: (self selectorAfterOwnerIn: name) in: (self ownerIn: name)
    ]

    "Private"
    edit: selector in: owner [
        "Answers whether anything was compiled. A trait's method is changed in the trait."
        | old class original text new |
        old := (owner methodAt: selector) ifNotNil: [:found | found originMethod].
        class := old ifNil: [owner] ifNotNil: [old methodClass].
        original := old ifNil: [self templateFor: selector] ifNotNil: [self textOf: old].
        text := terminal edit: (state drafts at: class -> selector ifAbsent: [original]) trimRight , String lf
            named: class instanceSide name , '.st'.
        state drafts at: class -> selector put: text.
        new := text trimRight = original trimRight ifFalse: [self compile: text trimRight in: class replacing: old].
        state drafts removeKey: class -> selector.
        terminal sayAside: (new ifNil: ['Nothing changed.'] ifNotNil: ['Compiled ' , new printString]).
        new ifNotNil: [self offerToWrite: new replacing: old].
        ^new notNil
    ]
    templateFor: selector [
        | parts |
        parts := selector keywords withIndexCollect: [:each :index | each , ' argument' , index printString].
        ^(selector isUnary ifTrue: [selector asString] ifFalse: [' ' join: parts]) , String lf , '    ^self'
    ]
    compile: text in: class replacing: old [
        | method |
        method := [SourceLoader compileMethod: text in: (old ifNotNil: #namespacePath)] on: SyntaxError do: [:error |
            error reportOn: stderr.
            self refuse: 'Not compiled. The same command takes up your text again.'].
        ^class addMethod: (method category: (old ifNotNil: #category))
    ]
    offerToWrite: new replacing: old [
        "The method stays, whatever comes of that."
        | patch |
        patch := (SourcePatch for: new replacing: old) ifNil: [^self].
        terminal sayAside: patch fileName , ' no longer matches the image.'.
        (terminal confirm: 'Write the change there?' atEnd: false) ifFalse: [^self].
        [patch apply. terminal sayAside: 'Wrote ' , patch fileName] on: CommandError , FileException , SyntaxError
            do: [:error | terminal sayError: 'Not written: ' , error messageText]
    ]
]
