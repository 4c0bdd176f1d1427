Object subclass: SourceLoader [
    | file items position result absentClasses reference path record migration isLenient |
    <comment: 'I carry out one source file. The compiler has turned all of it into messages for me, so a file with a
syntax error does nothing. My items are positions and messages in turn.'>

    "Of the files that this run loads, unless they are UTF-8."
    Encoding := nil.

    SourceLoader class [
        named: name bytes: utf8 [ ^self new compile: utf8 named: name as: VmConstants fileGrammar in: nil ]
        onFile: path [ ^self onFile: path asFileReference in: nil ]
        onFile: aFileReference in: namespace [
            ^self new read: aFileReference as: VmConstants fileGrammar in: namespace
        ]
        onFileTreePart: aFileReference in: namespace [
            ^self new read: aFileReference as: VmConstants fileTreeGrammar in: namespace
        ]
        compileMethod: source [ ^self compileMethod: source in: nil ]
        compileMethod: source in: namespace [
            ^(self new compile: source utf8Encoded named: 'compiled text'
                as: VmConstants methodGrammar in: namespace) run
        ]
        compileExpression: source [ ^self compileExpression: source in: nil ]
        compileExpression: source in: namespace [
            ^(self new compile: source utf8Encoded named: 'evaluated text'
                as: VmConstants expressionGrammar in: namespace) run
        ]

        bytesOf: aFileReference [
            "As UTF-8."
            ^Encoding
                ifNil: [aFileReference binaryContents]
                ifNotNil: [(aFileReference binaryContents decodeWith: Encoding) utf8Encoded]
        ]
        encoding: name [
            Smalltalk addToStartUpList: self.
            Encoding := name
        ]
        startUp [ Encoding := nil ]
    ]

    read: aFileReference as: grammar in: namespace [
        reference := aFileReference.
        self compile: (SourceLoader bytesOf: reference) named: reference pathString as: grammar in: namespace.
        Coverage active ifNotNil: [:coverage | coverage instrument: self]
    ]
    compile: utf8 named: name as: grammar in: namespace [
        | parts |
        parts := self primitiveCompile: name bytes: utf8 as: grammar in: namespace.
        self setFile: (parts at: 1) items: (parts at: 2).
        self hasSyntaxError ifTrue: [self carryOutAll]
    ]

    setFile: aSourceFile items: anArray [
        file := aSourceFile.
        items := anArray
    ]

    run [
        "As a script, whose statements all run. Answers the last one's value."
        reference ifNotNil: [
            (Reload ifNeededFor: {self} in: #())
                ifNil: [self hasDefinitions ifTrue: [self record]]
                ifNotNil: [:reload | self runDefinitionsFor: reload]].
        ^self carryOutAll
    ]
    carryOutAll [
        1 to: self size do: [:index | self carryOutInTurn: index].
        ^result
    ]

    file [ ^file ]
    path [
        "What my file is known by from one load to the next. Nil for a pipe or mere text."
        ^path ifNil: [(reference notNil and: [reference isPlainFile]) ifTrue: [path := Posix resolve: file name]]
    ]
    absentClasses: aSet [ "Those that have been warned of." absentClasses := aSet ]
    beLenient [ "Then any extension of a missing class is left out." isLenient := true ]
    migration: aClassMigration [ migration := aClassMigration ]
    record [ ^record ifNil: [record := LoadedFile at: self path source: file] ]

    size [ ^items size // 2 ]
    endsWithStatement [ ^items notEmpty and: [items last selector == #run:inClass:defining:under:] ]
    itemAt: index [ ^items at: 2 * index ]
    sourceItems [
        "Only until the first has been carried out."
        self hasSyntaxError ifTrue: [^#()].
        ^(1 to: self size) collect: [:index | SourceItem in: self at: index]
    ]
    addProbesFrom: number [
        "Compiles my text again for Coverage, and answers where the probes are."
        | parts |
        parts := file compileWithProbesFrom: number.
        items := parts first.
        ^parts second
    ]
    dropWhatIsDone [
        "For a built program, where all that is left is for me to be carried out."
        self path.
        items := (1 to: self size) asArray flatCollect: [:index |
            (self itemAt: index) ifNil: [#()] ifNotNil: [:item | {items at: 2 * index - 1. item}]].
        reference := record := nil
    ]
    skip: index [ items at: 2 * index put: nil ]
    carryOut: index [
        "An item is carried out once, and what it alone refers to can then be collected."
        | item |
        item := (self itemAt: index) ifNil: [^self].
        self skip: index.
        position := items at: 2 * index - 1.
        result := nil.
        result := Snapshot statement: [item sendTo: self]
    ]

    "What the compiler finds"
    compiled: aMethod [ ^aMethod ]
    syntaxError: text unfinished: aBoolean [
        (SyntaxError new file: file position: position; unfinished: aBoolean) signal: text
    ]
    openNamespace: pathOrNil [
        [Namespace named: pathOrNil] on: Error do: [:error | self fail: error messageText].
        ^nil
    ]
    require: packageName [ ^CuisPackage require: packageName near: reference in: file firstNamespace ]
    declare: names [
        names do: [:each | VariableScope script at: each put: nil].
        ^nil
    ]
    run: aMethod inClass: className defining: name under: superclassName [
        | class |
        name ifNotNil: [^self define: name by: [aMethod valueWithReceiver: nil arguments: #()]].
        className ifNil: [^aMethod valueWithReceiver: nil arguments: #()].
        class := self classNamed: className.
        ^(class class bind: aMethod) valueWithReceiver: class arguments: #()
    ]
    install: aMethod in: className classSide: isClassSide [
        | class |
        ((Smalltalk bindingOf: className) isNil and: [self isExtension: aMethod]) ifTrue: [^self leaveOut: className].
        class := self noteExtended: (self classNamed: className).
        ^(isClassSide ifTrue: [class class] ifFalse: [class]) addMethod: aMethod
    ]
    define: name under: superclassName shape: shape variables: variables classSide: classSideVariables
            shared: shared pools: pools comment: comment category: category traits: traits [
        | superclass definition |
        (superclassName isNil and: [(Smalltalk bindingOf: name) isNil and: [self isLenient]])
            ifTrue: [^self leaveOut: name].
        superclass := (superclassName isNil or: [superclassName == #nil]) ifFalse: [self classNamed: superclassName].
        file isOfPackage ifTrue: [ClassDefinition checkedName: name withoutNamespace].
        definition := ClassDefinition new setCheckedName: name superclass: superclass.
        definition checkedVariables: variables classSide: classSideVariables shared: shared pools: pools.
        definition shape: shape; comment: comment; category: category.
        ^[traits ifNotNil: [self give: definition traits: traits in: (Namespace named: name namespacePart)].
          superclassName
            ifNil: [self noteExtended: (definition extend: (self classNamed: name))]
            ifNotNil: [self define: name by: [definition define]]] on: Error do: [:error | self failAs: error]
    ]

    "Private"
    give: definition traits: texts in: namespace [
        | both classSide |
        both := (namespace evaluate: (texts first ifNil: ['{}'])) asTraitComposition.
        classSide := texts second ifNil: [both classSide] ifNotNil: [:text | namespace evaluate: text].
        definition traits: both; classTraits: classSide
    ]
    hasSyntaxError [ ^items notEmpty and: [(items at: 2) selector == #syntaxError:unfinished:] ]
    hasDefinitions [
        2 to: items size by: 2 do: [:index | | item |
            item := items at: index.
            item selector == #run:inClass:defining:under:
                ifTrue: [(item arguments at: 3) ifNotNil: [^true]]
                ifFalse: [item selector == #declare: ifFalse: [^true]]].
        ^false
    ]
    carryOutInTurn: index [
        self carryOut: index.
        record ifNotNil: [record reached: index]
    ]
    runDefinitionsFor: reload [
        "A script may never come to its end, and its statements expect instances to be up to date."
        | all |
        all := self sourceItems.
        reload startScript.
        (all first: (all findLast: [:each | each isStatement not])) do: [:each |
            each isStatement ifTrue: [migration migrate].
            self carryOutInTurn: each index].
        reload finish
    ]
    define: name by: aBlock [
        | answer |
        answer := migration ifNil: [aBlock value] ifNotNil: [ClassDefinition consulting: migration during: aBlock].
        record ifNotNil: [record noteDefined: (answer isClass ifTrue: [answer] ifFalse: [Smalltalk classNamed: name])].
        ^answer
    ]
    noteExtended: class [
        record ifNotNil: [record noteExtended: class].
        ^class
    ]
    classNamed: name [
        | class |
        class := ((Smalltalk bindingOf: name) ifNil: [^self lack: name]) value.
        ^class class isMeta ifTrue: [class] ifFalse: [self fail: name , ' is not a class']
    ]
    isLenient [ ^isLenient notNil or: [file isOfPackage] ]
    isExtension: aMethod [ ^self isLenient or: [aMethod category beginsWith: '*'] ]
    leaveOut: className [
        "Packages often extend the classes of tools or graphics, and work without them."
        ((absentClasses ifNil: [absentClasses := Set new]) addNewElement: className) ifTrue: [
            Warning signal: ('{1}: there is no class named {2}, so its extension is left out'
                format: {file locationOf: position. className withoutNamespace})].
        ^nil
    ]
    lack: className [
        ^(SourceError new file: file position: position; tag: #missingClass)
            signal: 'There is no class named ' , className
    ]
    failAs: anError [
        (anError isKindOf: UndefinedVariable) ifTrue: [^self lack: anError name].
        ^self fail: anError messageText
    ]
    fail: text [ ^(SourceError new file: file position: position) signal: text ]
    primitiveCompile: name bytes: utf8 as: grammar in: namespace [
        <primitive: 'compile' error: why>
        ^self primitiveFailed: why
    ]
]
