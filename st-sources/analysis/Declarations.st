Object subclass: Declarations [
    | part classes globals scriptVariables selectors requires fileIns loadsUnknownFiles compilesUnknownCode |
    <comment: 'I am what one source file adds to a program besides its methods. Much of that is done by sending
messages, so I read those that define classes, set globals, compile methods and load other files.'>

    "What to do about a send, by its first keyword."
    Readers := IdentityDictionary newFromPairs: #(
        at: readGlobal:  declare: readGlobal:  addSubspace: readGlobal:  rename: readGlobal:  named: readNamed:
        << readFluid:  compile: readCompile:  compileSilently: readCompile:  addSelector: readCompile:
        require: readRequire:  fileIn: readFileIn:  fileIn readFileIn:  evaluate: readEvaluate:).

    Declarations class >> of: aSourceSurvey [ ^self new read: aSourceSurvey ]

    classes [ "ClassDeclarations." ^classes ]
    globals [ "The mention that first sets each, by name." ^globals ]
    scriptVariables [ "Likewise." ^scriptVariables ]
    selectors [ "Of the methods that are compiled from Strings." ^selectors ]
    requires [ "The mentions of the Strings that Smalltalk require: is given." ^requires ]
    fileIns [ "Likewise, for fileIn:." ^fileIns ]
    loadsUnknownFiles [ ^loadsUnknownFiles ]
    noteUnknownFile [ loadsUnknownFiles := true ]
    compilesUnknownCode [ ^compilesUnknownCode ]

    "Private"
    read: survey [
        | readers |
        classes := OrderedCollection new.
        requires := OrderedCollection new.
        fileIns := OrderedCollection new.
        globals := IdentityDictionary new.
        scriptVariables := IdentityDictionary new.
        selectors := IdentitySet new.
        loadsUnknownFiles := compilesUnknownCode := false.
        readers := IdentityDictionary new.
        survey parts do: [:each |
            part := each.
            part isHead ifTrue: [classes add: (ClassDeclaration ofHead: part)].
            part mentionsDo: [:mention |
                mention role == #send
                    ifTrue: [(readers at: mention name ifAbsentPut: [self readerOf: mention name])
                        ifNotNil: [:reader | self perform: reader with: mention]]
                    ifFalse: [part isMethod ifFalse: [self readVariable: mention]]]]
    ]
    readerOf: selector [
        | keyword |
        keyword := (selector copyUpThrough: $:) asSymbol.
        (keyword == #subclass: or: [keyword endsWith: 'Subclass:']) ifTrue: [^#readSubclass:].
        (ClassDeclaration knowsKeyword: keyword) ifTrue: [^#readAddition:].
        (keyword == #at: and: [(#(at:put: at:ifAbsentPut:) includes: selector) not]) ifTrue: [^nil].
        ^Readers at: keyword ifAbsent: [nil]
    ]

    readVariable: mention [
        (mention role == #script or: [mention role == #variable and: [mention value notNil and: [part isStatement]]])
            ifFalse: [^self].
        (mention isCapitalized ifTrue: [globals] ifFalse: [scriptVariables]) at: mention name ifAbsentPut: [mention]
    ]
    readGlobal: send [
        "A pool or a namespace can be reached in many ways, so any key that looks like a global counts."
        | key |
        key := send value.
        (self isSmalltalk: send receiver)
            ifFalse: [(key role == #symbol and: [key isCapitalized]) ifTrue: [self addGlobal: key]]
            ifTrue: [key literalText ifNotNil: [self addGlobal: key] ifNil: [self addGlobalsAmongSymbols]]
    ]
    addGlobal: mention [ globals at: mention literalText withoutNamespace ifAbsentPut: [mention] ]
    addGlobalsAmongSymbols [ part mentionsDo: [:each | each role == #symbol ifTrue: [self addGlobal: each]] ]
    isSmalltalk: mention [ ^mention role == #variable and: [mention name == #Smalltalk] ]

    readNamed: send [
        send receiver name == #Trait ifTrue: [self readSubclass: send].
        send receiver name == #Namespace ifTrue: [self readGlobal: send]
    ]
    readSubclass: send [
        send value literalText ifNil: [^self addGlobalsAmongSymbols].
        self define: send value under: send receiver with: send keywords
    ]
    readFluid: send [
        | rest |
        (send value role == #symbol and: [send receiver role == #variable]) ifFalse: [^self].
        rest := (part mentions select: [:each | each number > send number and: [each role == #send]]) readStream
            nextWhile: [:each | each name ~~ #<<].
        (rest anySatisfy: [:each | #(package: install) includes: each name])
            ifTrue: [self define: send value under: send receiver with: rest]
    ]
    define: nameMention under: superclass with: keywords [
        | declaration |
        declaration := classes add: (ClassDeclaration in: part at: nameMention).
        declaration
            define: (part namespace
                ifNil: [declaration name]
                ifNotNil: [:path | (path , '.' , declaration name) asSymbol])
            under: (superclass role == #variable
                ifTrue: [superclass name]
                ifFalse: [superclass name == #UndefinedObject ifTrue: [#nil] ifFalse: [#'']]).
        keywords do: [:each | declaration addWhatFollows: each classSide: false]
    ]
    readAddition: send [
        "Where the class is not named, its new variables count as everyone's."
        | target isClassSide declaration |
        target := send receiver.
        isClassSide := target role == #send and: [#(class classTrait) includes: target name].
        isClassSide ifTrue: [target := target receiver].
        declaration := ClassDeclaration in: part at: target.
        send keywords do: [:each | declaration addWhatFollows: each classSide: isClassSide].
        (target role == #variable and: [target isCapitalized])
            ifTrue: [classes add: declaration]
            ifFalse: [(send name beginsWith: 'add') ifTrue: [
                declaration membersDo: [:name :role :mention | globals at: name put: mention]]]
    ]

    readCompile: send [
        | source |
        source := send value literalText ifNil: [^compilesUnknownCode := true].
        selectors add: (source isSymbol ifTrue: [source] ifFalse: [self selectorIn: source])
    ]
    selectorIn: source [
        | pattern |
        pattern := (source allRegexMatches: '^\s*(?:(?:\w+:\s*\w+\s*)+|\w+|[^\w\s]*)') first.
        ^((pattern allRegexMatches: '\w+:') ifEmpty: [pattern trimBoth] ifNotEmpty: [:all | '' join: all]) asSymbol
    ]
    readEvaluate: send [
        "Code in a String may define a class or a global."
        send value isString ifFalse: [^self].
        (send value text allRegexMatches: '(?:[Ss]ubclass: *#?|at: *#)\K[A-Z]\w*|[A-Z]\w*(?= *:=)')
            do: [:each | globals at: each asSymbol ifAbsentPut: [send value]]
    ]

    readRequire: send [ (self isSmalltalk: send receiver) ifTrue: [self add: send value to: requires] ]
    readFileIn: send [
        | path |
        path := send value ifNil: [send receiver].
        (path role == #send and: [path name == #asFileReference]) ifTrue: [path := path receiver].
        self add: path to: fileIns
    ]
    add: path to: paths [
        path isString ifFalse: [^loadsUnknownFiles := true].
        path literalText isEmpty ifFalse: [paths add: path]
    ]
]
