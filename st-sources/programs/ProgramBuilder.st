Object subclass: ProgramBuilder [
    | unbundled deferred recent initializing hasPassedStatement |
    <comment: 'I make an executable of this image and a script. Its statements run when the executable does, as do
those of the files that it requires. But I compile all of that now, and carry out each definition unless a statement
before it could tell the difference, so that a big program starts as quickly as a small one.'>

    "In a built program, the SourceLoader with what is left of its script."
    Script := nil.

    ProgramBuilder class [
        build: path from: scriptPath [
            self checkOutput: path asFileReference.
            Script := self new prepare: scriptPath asFileReference.
            Snapshot saveExecutableAndExit: path
        ]
        runScript [ Script carryOutAll ]

        "Private"
        checkOutput: file [
            "With its two names the wrong way round, the command must not cost a source file."
            (file isPlainFile
                and: [file size > 0 and: [(file binaryReadStreamDo: [:in | in next: 4]) ~= #[127 69 76 70]]])
                ifTrue: [ProgramFailure signal: file pathString , ' is not an executable, and would be lost']
        ]
    ]

    initialize [
        deferred := IdentitySet new.
        recent := IdentitySet new.
        initializing := IdentitySet new.
        hasPassedStatement := false
    ]

    "Private"
    prepare: file [
        | script |
        script := SourceLoader onFile: file.
        unbundled := (LoadedFile all collect: #source) asOrderedCollection add: script file; yourself.
        RequiredFiles load: script path by: [self defineEarly: script].
        [unbundled isEmpty] whileFalse: [self bundleAllRequiredBy: unbundled removeFirst].
        ^script
    ]

    "Required files"
    bundleAllRequiredBy: aSourceFile [
        "Wherever it names them. Such code may never run, so a file that is missing is no error yet."
        aSourceFile survey declarations requires do: [:each |
            (RequiredFiles find: each literalText from: aSourceFile) exists
                ifTrue: [self bundle: each literalText for: aSourceFile definingEarly: false]]
    ]
    bundle: path for: aSourceFile definingEarly: isEarly [
        "Answers whether nothing is left for the program to do about it."
        | file real package |
        file := RequiredFiles find: path from: aSourceFile.
        real := file canonicalize pathString.
        RequiredFiles bundle: path of: aSourceFile as: real.
        (RequiredFiles knows: real) ifTrue: [^RequiredFiles hasLoaded: real].
        file isDirectory ifTrue: [self loadFolder: file. ^true].
        package := PackageLoader new prepare: {file} in: nil.
        RequiredFiles defer: real until: [package carryOut].
        package loaders do: [:each |
            isEarly ifTrue: [self defineEarly: each].
            unbundled add: each file].
        package hasWorkLeft ifFalse: [RequiredFiles loadFile: file].
        ^package hasWorkLeft not
    ]
    loadFolder: folder [
        "It may be a project, whose baseline has to run."
        | before |
        before := LoadedFile all asIdentitySet.
        RequiredFiles loadFile: folder.
        LoadedFile all do: [:each | (before includes: each) ifFalse: [unbundled add: each source]]
    ]
    pathsRequiredBy: item [
        "Nil unless the statement does nothing else."
        | method |
        method := item method.
        ^(method messages asArray = #(require:) and: [method blocks isEmpty and: [
            (method literals select: #isSymbol) asSet = #(Smalltalk require:) asSet]])
                ifTrue: [method literals select: [:each | each class == String]]
    ]

    "Definitions"
    defineEarly: loader [
        loader sourceItems do: [:item |
            item isStatement ifTrue: [self pass: item] ifFalse: [
                (self canBeEarly: item) ifTrue: [self carryOut: item] ifFalse: [self defer: item]]].
        loader dropWhatIsDone
    ]
    pass: statement [
        (self pathsRequiredBy: statement) ifNotNil: [:paths |
            ^(paths reject: [:each | self bundle: each for: statement loader file definingEarly: true])
                ifEmpty: [statement loader skip: statement index]].
        hasPassedStatement := true.
        recent removeAll
    ]
    carryOut: item [
        item loader carryOut: item index.
        item definesClass ifTrue: [recent add: item className]
    ]
    defer: item [
        item isHead | item definesClass ifTrue: [deferred add: item className].
        item isInitializer ifTrue: [initializing add: item className]
    ]
    canBeEarly: item [
        item isDeclaration ifTrue: [^false].
        item isInitializer ifTrue: [
            ^(recent includes: item className) & (initializing includes: item className) not
                and: [self isConstant: item]].
        item className ifNil: [^true].
        (deferred includes: item className) ifTrue: [^false].
        item definesClass ifTrue: [^self canDefineEarly: item].
        item presentClass ifNil: [^false].
        (hasPassedStatement not or: [recent includes: item className]) ifTrue: [^self areReady: (self traitsOf: item)].
        ^item isMethod
            ifTrue: [(item behavior canUnderstand: item method selector) not]
            ifFalse: [item variables isEmpty and: [(self traitsOf: item) isEmpty]]
    ]
    canDefineEarly: item [
        "Statements may have used a class of that name, or computed the variables that a message gives this one."
        (hasPassedStatement and: [item isHead not or: [item presentClass notNil]]) ifTrue: [^false].
        ^self areReady: ((self traitsOf: item) copyWith: item superclassName)
    ]
    isConstant: initializer [
        "Whether its value is the same in every run: a literal, or an empty collection of the library's."
        | value |
        value := (SourceSurvey named: ''
            bytes: initializer method sourceCode utf8Encoded) parts first mentions first value.
        (value role == #send and: [value name == #new and: [value receiver role == #variable]]) ifTrue: [
            ^(initializer presentClass environment classNamed: value receiver name)
                ifNil: [false]
                ifNotNil: [:class |
                    (class inheritsFrom: Collection) and: [class isLibrary and: [self areReady: {class name}]]]].
        ^#(constant number string symbol literal) includes: value role
    ]
    traitsOf: item [
        ^item isHead
            ifTrue: [item possibleTraitNames select: [:each | each withoutNamespace first isUppercase]]
            ifFalse: [#()]
    ]
    areReady: names [
        ^names allSatisfy: [:each |
            each == #nil or: [(Smalltalk hasClassNamed: each)
                and: [deferred noneSatisfy: [:it | it withoutNamespace == each withoutNamespace]]]]
    ]
]
