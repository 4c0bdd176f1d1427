Object subclass: LoadHistory [
    | loaders after paths vanished predecessors sources touched outline otherOutlines |
    <comment: 'I find what came before a load: the earlier versions of its files, even if they have moved, and the files
that its folders no longer have. Those are its predecessors.'>

    LoadHistory class >> of: loaders in: folders outline: aSourceOutline [
        ^self new setLoaders: loaders folders: folders outline: aSourceOutline
    ]

    setLoaders: sourceLoaders folders: folders outline: aSourceOutline [
        loaders := sourceLoaders.
        after := aSourceOutline.
        paths := (loaders collect: [:each | each path]) asSet.
        otherOutlines := IdentityDictionary new.
        LoadedFile indexAll.
        self followMoves.
        vanished := folders flatCollect: [:folder |
            (LoadedFile allIn: folder) select: [:each | each path asFileReference isAbsent]].
        predecessors := (vanished , ((loaders collect: [:each | LoadedFile at: each path]) copyWithout: nil)
            flatCollect: [:each | each withEarlier]) asIdentitySet.
        sources := predecessors collect: [:each | each source].
        touched := predecessors flatCollect: [:each | each classes] as: IdentitySet.
        outline := SourceOutline new.
        predecessors do: [:each | outline add: each items]
    ]

    outline [ "Of the predecessors." ^outline ]
    isUnfinished [ ^predecessors anySatisfy: [:each | each withEarlier size > 1] ]
    owns: aMethod [ ^aMethod notNil and: [sources includes: aMethod sourceFile] ]
    isFamiliar: aClass [
        "Whether a predecessor defined or extended this very class, and no other file has taken over its definition."
        (aClass notNil and: [touched includes: aClass]) ifFalse: [^false].
        (outline defines: aClass globalName) | (after defines: aClass globalName) ifFalse: [^true].
        ^(LoadedFile definerOf: aClass) ifNil: [true] ifNotNil: [:file | predecessors includes: file]
    ]
    leavesBehind: className [
        "A class that the files no longer have stays as it is."
        ^(outline defines: className)
            and: [(after defines: className) not and: [self isFamiliar: (Smalltalk classNamed: className)]]
    ]
    outlineFor: aClass [
        "Of the text that last set the class's variables, or nil."
        (self isFamiliar: aClass) ifTrue: [^outline].
        (after defines: aClass globalName) ifFalse: [^nil].
        ^(LoadedFile definerOf: aClass) ifNotNil: [:file | self outlineOf: file]
    ]
    methodsOfOthersIn: classes [
        "What the library and the other files gave these classes, as SourceItems by behavior -> selector."
        | files methods |
        classes isEmpty ifTrue: [^Dictionary new].
        files := LoadedFile all select: [:file |
            (predecessors includes: file) not and: [file classes anySatisfy: [:each | classes includes: each]]].
        (classes anySatisfy: [:each | each isLibrary]) ifTrue: [files := SourceFile library , files].
        methods := Dictionary new.
        files do: [:file |
            file items do: [:each |
                (each isMethod and: [classes includes: each presentClass])
                    ifTrue: [methods at: each behavior -> each method selector put: each]]].
        ^methods
    ]

    beginRecords [
        loaders do: [:each | | earlier |
            (earlier := LoadedFile at: each path) ifNotNil: [earlier forget].
            each record follow: earlier]
    ]
    finishRecords [
        loaders do: [:each | each record follow: nil].
        vanished do: [:each | each forget]
    ]

    "Private"
    outlineOf: aLoadedFile [
        ^otherOutlines at: aLoadedFile ifAbsentPut: [SourceOutline new add: aLoadedFile items; yourself]
    ]

    followMoves [
        "A file is known by a class that it defines. Those that define none are taken to have moved along with it."
        | move |
        after definitions do: [:item |
            ((self isUnknown: item loader) ifTrue: [self formerSelfOf: item]) ifNotNil: [:file |
                file path ifNotNil: [move := self foldersOf: file path and: item loader path].
                file moveTo: item loader path]].
        move ifNil: [^self].
        loaders do: [:each |
            ((self isUnknown: each) and: [each path beginsWith: move value]) ifTrue: [
                (LoadedFile at: move key , (each path allButFirst: move value size))
                    ifNotNil: [:file | (paths includes: file path) ifFalse: [file moveTo: each path]]]]
    ]
    isUnknown: aLoader [ ^aLoader path notNil and: [(LoadedFile at: aLoader path) isNil] ]
    formerSelfOf: definition [
        "The file that defined the class, if it has the same name, or is gone and has left no class behind."
        | class file name |
        class := (after presentClassNamed: definition className) ifNil: [^nil].
        name := definition loader path asFileReference basename.
        file := (LoadedFile definerOf: class) ifNil: [^self adoptSourceOf: class named: name].
        (file isCurrent not or: [paths includes: file path]) ifTrue: [^nil].
        file path asFileReference basename = name ifTrue: [^file].
        ^(file path asFileReference isAbsent
            and: [(self outlineOf: file) definitions keys allSatisfy: [:each | after defines: each]]) ifTrue: [file]
    ]
    adoptSourceOf: aClass named: name [
        ^aClass class methods , aClass methods
            detect: [:each | '/' , each sourceFile name endsWith: '/' , name]
            ifFound: [:method | (LoadedFile at: nil source: method sourceFile) adopt]
            ifNone: [nil]
    ]
    foldersOf: oldPath and: newPath [
        "What is left of each without the ending that they share."
        | shared |
        shared := 0.
        [shared < (oldPath size min: newPath size)
            and: [(oldPath at: oldPath size - shared) = (newPath at: newPath size - shared)]]
            whileTrue: [shared := shared + 1].
        shared := ((newPath last: shared) copyAfter: $/) size.
        ^(oldPath allButLast: shared) -> (newPath allButLast: shared)
    ]
]
