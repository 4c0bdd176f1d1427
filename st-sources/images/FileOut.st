Object subclass: FileOut [
    | stream |
    <comment: 'I write classes as bracket syntax that loads again, with the values of their variables where those can be
written as source.'>

    FileOut class >> on: aStream [ ^self new setStream: aStream ]
    FileOut class >> write: aClassOrSmalltalk to: file [
        "The text is complete before the file is touched."
        | bytes |
        bytes := (String streamContents: [:text | aClassOrSmalltalk fileOutOn: text]) utf8Encoded.
        (FileStream write: file) closeAfter: [:out | out nextPutAll: bytes].
        ^file asFileReference
    ]
    FileOut class >> freeFileNamed: name [
        "The obvious name may be that of the file that the class was written in."
        | file count |
        file := (name , '.st') asFileReference.
        count := 0.
        [file exists] whileTrue: [file := (name , '.' , (count := count + 1) printString , '.st') asFileReference].
        ^file
    ]

    setStream: aStream [ stream := aStream ]

    writeProgram [
        "Library classes come first, while their names are sure to mean them."
        | changes own |
        self writeNamespace: Smalltalk.
        changes := LibraryClassChanges all.
        changes do: [:each | self writeChanges: each].
        own := self writeDefinitionsOf: (Smalltalk allClasses reject: [:each | each isLibrary]).
        changes do: [:each | self writeLibraryTraitsOf: each changedClass].
        self write: (own flatCollect: [:each | self variablesOf: each]) , (changes flatCollect: [:each |
            self variablesOf: each changedClass shared: each classVarNames classSide: each classInstVarNames])
            initializing: own
    ]
    writeClasses: classes [
        | own |
        own := (self writeDefinitionsOf: classes) reject: [:each | each isLibrary].
        self write: (own flatCollect: [:each | self variablesOf: each]) initializing: own
    ]

    "Definitions"
    writeNamespace: aNamespace [
        aNamespace == Smalltalk ifFalse: [self line: 'Namespace named: ' , aNamespace path storeString , '.'].
        aNamespace imports do: [:each | self line: aNamespace storeString , ' import: ' , each storeString , '.'].
        aNamespace subspaces do: [:each | each isLibrary ifFalse: [self writeNamespace: each]]
    ]
    writeDefinitionsOf: classes [
        ^(classes asArray sorted: [:a :b | (self rankOf: a) <= (self rankOf: b)])
            do: [:each | self writeClass: each];
            yourself
    ]
    rankOf: aClass [
        "Traits and superclasses first; and a class that takes a library class's name after others, which may inherit
        from that."
        aClass isTrait ifTrue: [^-1 / (aClass allTraits size + 1)].
        ^2 * (aClass allSuperclasses count: [:each | each isLibrary not])
            + ((VariableScope library includesKey: aClass name) ifTrue: [1] ifFalse: [0])
    ]
    writeClass: aClass [
        aClass isLibrary ifTrue: [self line: aClass globalName , ' extend ['] ifFalse: [self writeOpeningOf: aClass].
        self writeVariables: aClass localInstVarNames classSide: aClass class localInstVarNames of: aClass.
        self writeTraitsOf: aClass.
        aClass isLibrary ifFalse: [self declare: aClass classVarNames].
        self closeWithMethods: aClass class localMethods , aClass localMethods.
        aClass comment fitsInLiteral ifFalse: [self writeCommentOf: aClass]
    ]
    writeOpeningOf: aClass [
        | superclassName |
        superclassName := aClass superclass ifNil: ['nil'] ifNotNil: #globalName.
        self line: superclassName , ' subclass: ' , aClass globalName , ' ['.
        aClass shape == (aClass superclass ifNil: [Object]) shape ifFalse: [self pragma: 'shape' is: aClass shape].
        aClass hasComment & aClass comment fitsInLiteral ifTrue: [self pragma: 'comment' is: aClass comment].
        aClass category ifNotNil: [:topic | self pragma: 'category' is: topic asString].
        aClass sharedPoolNames do: [:each | self pragma: 'import' is: each]
    ]
    writeTraitsOf: aClass [
        | classSide |
        aClass hasTraitComposition ifTrue: [self pragma: 'uses' is: aClass traitComposition printString].
        classSide := aClass class traitComposition printString.
        classSide = aClass traitComposition classSide printString
            ifFalse: [self line: '    ' , aClass name , ' class [ <uses: ' , classSide printString , '> ]']
    ]
    writeLibraryTraitsOf: aClass [
        (aClass hasTraitComposition or: [aClass class hasTraitComposition]) ifFalse: [^self].
        {aClass. aClass class}
            do: [:each | self line: each storeString , ' uses: (' , each traitComposition printString , ').']
    ]
    writeChanges: changes [
        | class |
        class := changes changedClass.
        self line: class name , ' extend ['.
        self writeVariables: changes instVarNames classSide: changes classInstVarNames of: class.
        changes poolNames do: [:each | self pragma: 'import' is: each].
        self declare: changes classVarNames; closeWithMethods: changes methods.
        changes hasNewComment ifTrue: [self writeCommentOf: class].
        changes removals do: [:each |
            self line: each key name , ' removeSelector: ' , each value printString , '.']
    ]
    writeCommentOf: aClass [ self line: aClass globalName , ' comment: ' , aClass comment storeString , '.' ]
    writeVariables: names classSide: classSideNames of: aClass [
        names isEmpty ifFalse: [self line: '    | ' , (' ' join: names) , ' |'].
        classSideNames isEmpty
            ifFalse: [self line: '    ' , aClass name , ' class [ | ' , (' ' join: classSideNames) , ' | ]']
    ]
    declare: classVarNames [ classVarNames do: [:each | self line: '    ' , each , ' := nil.'] ]
    pragma: keyword is: literal [ self line: '    <' , keyword , ': ' , literal printString , '>' ]

    closeWithMethods: methods [
        | guests |
        guests := methods reject: [:each | each environment == each methodClass instanceSide homeNamespace].
        (methods copyWithoutAll: guests) do: [:each |
            self line: ''; writeMethod: each of: (each methodClass isMeta ifTrue: [each methodClass name])].
        self line: ']'; line: ''.
        guests do: [:each |
            self line: 'Namespace current: ' , each environment path , ' ['.
            self writeMethod: each of: 'Smalltalk.' , each methodClass globalName; line: ']'].
        methods do: [:each |
            (self contradictsCategory: each) ifTrue: [
                self line: '(' , each methodClass globalName , ' >> ' , each selector storeString , ') category: '
                    , each category storeString , '.']]
    ]
    contradictsCategory: aMethod [
        ^(aMethod sourceBody includesSubstring: '<category:')
            and: [(aMethod sourceBody includesSubstring: '<category: ' , aMethod category asString printString) not]
    ]
    writeMethod: aMethod of: classNameOrNil [
        | body |
        body := aMethod sourceBody.
        (aMethod category == #'as yet unclassified' or: [body includesSubstring: '<category:'])
            ifFalse: [body := ' <category: ' , aMethod category asString printString , '>' , body].
        stream nextPutAll: '    '.
        classNameOrNil ifNotNil: [stream nextPutAll: classNameOrNil; nextPutAll: ' >> '].
        self line: aMethod sourcePattern , ' [' , body , ']'
    ]

    "Values. A variable is the text that names it in a message, with its value."
    variablesOf: aClass [
        ^self variablesOf: aClass shared: aClass classVarNames
            classSide: (aClass class allInstVarNames allButFirst: Class instSize)
    ]
    variablesOf: aClass shared: names classSide: classSideNames [
        | owner |
        owner := StoreStream nameOf: aClass.
        ^(names collect: [:each | owner , ' classVarNamed: #' , each -> (aClass classVarNamed: each)])
            , (classSideNames collect: [:each | owner , ' instVarNamed: #' , each -> (aClass instVarNamed: each)])
    ]
    write: allVariables initializing: classes [
        "An initialize may need the values, and may replace them, so they are set both before and after it."
        | variables writer initialized |
        variables := allVariables.
        writer := [ObjectWriter for: (variables collect: #value)] on: NoSourceForm do: [:error |
            variables := variables select: [:each | self canStore: each].
            error retry].
        initialized := (PackageLoader new superclassesFirst: classes)
            select: [:each | each isTrait not and: [each class includesLocalSelector: #initialize]].
        variables isEmpty ifTrue: [^initialized do: [:each | self line: each globalName , ' initialize.']].
        self line: 'Eval ['; line: '    | setParts |'; line: '    setParts := [| part |'.
        stream nextPutAll: '        '.
        writer writePartsOn: stream endingWith: '.' , String lf , '        '.
        variables withIndexDo: [:each :index |
            index > 1 ifTrue: [self line: '.'. stream nextPutAll: '        '].
            stream nextPutAll: each key; nextPutAll: ' put: '.
            writer write: index on: stream].
        self line: '].'.
        initialized notEmpty ifTrue: [self line: '    setParts value.'].
        initialized do: [:each | self line: '    ' , each globalName , ' initialize.'].
        self line: '    setParts value'; line: ']'
    ]
    canStore: variable [
        ^[ObjectWriter for: {variable value}. true] on: NoSourceForm do: [:error | | text |
            text := 'The value of ' , variable key , ' is left out. ' , error messageText , '.'.
            self line: '"' , text , '"'.
            Warning signal: text.
            false]
    ]

    line: aString [ stream nextPutAll: aString; nl ]
]
