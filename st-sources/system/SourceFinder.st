Object subclass: SourceFinder [
    | visited action skipsDependencies skipsUnreadable |
    <comment: 'I find the source files in folders, in order of name. A file or a folder counts once, however many links
lead to it. Beside Cuis packages, a deps folder is left for those that require it.'>

    initialize [ skipsDependencies := skipsUnreadable := false ]
    skipUnreadable [ skipsUnreadable := true ]
    skipDependencies [ "Whatever form the packages have." skipsDependencies := true ]

    filesIn: references do: aBlock [
        "The block is also told whether the file is part of a FileTree package."
        visited := Set new.
        action := aBlock.
        references do: [:each |
            (each isDirectory
                and: [(each / 'deps') isDirectory and: [skipsDependencies or: [CuisPackage isProject: each]]])
                ifTrue: [visited add: (each / 'deps') canonicalize pathString].
            self visit: each]
    ]
    loadersFor: references in: namespace [
        ^Array streamContents: [:out |
            self filesIn: references do: [:file :isPart |
                out nextPut: (isPart
                    ifTrue: [SourceLoader onFileTreePart: file in: namespace]
                    ifFalse: [SourceLoader onFile: file in: namespace])]]
    ]

    "Private"
    visit: reference [
        (skipsUnreadable and: [(reference isReadable and: [reference isPlainFile or: [reference isDirectory]]) not])
            ifTrue: [^self].
        ((reference isPlainFile or: [reference isDirectory])
            and: [(visited addNewElement: reference canonicalize pathString) not]) ifTrue: [^self].
        reference isDirectory ifFalse: [^action value: reference value: false].
        (self isFileTreeClass: reference) ifTrue: [^self visitFileTreeClass: reference].
        (self childrenOf: reference) do: [:each | self visit: each]
    ]
    childrenOf: folder [
        | children |
        children := folder children reject: [:each |
            (each basename beginsWith: '.') or: [each basename = 'monticello.meta']].
        ^children select: [:each | each isDirectory or: [each extension asLowercase = 'st']]
    ]
    isFileTreeClass: folder [
        ^(#('class' 'extension' 'trait') includes: folder extension) and: [(folder / 'properties.json') exists]
    ]
    visitFileTreeClass: folder [
        | heads methods |
        heads := folder extension = 'extension' ifTrue: [#()]
            ifFalse: [{folder / 'properties.json'. folder / 'README.md'}].
        methods := ({folder / 'class'. folder / 'instance'} select: #isDirectory)
            flatCollect: [:each | self childrenOf: each].
        heads , methods do: [:each | each isFile ifTrue: [action value: each value: true]]
    ]
]
