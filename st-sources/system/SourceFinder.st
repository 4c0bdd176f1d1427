Object subclass: SourceFinder [
    | namespace visited loaders |
    <comment: 'I find the source files in folders, in order of name, and have each compiled. A file or a folder counts
once, however many links lead to it. Beside Cuis packages, a deps folder is left for those that require it.'>

    SourceFinder class >> in: namespace [ ^self new setNamespace: namespace ]

    setNamespace: pathOrNil [ namespace := pathOrNil ]

    loadersFor: references [
        visited := Set new.
        loaders := OrderedCollection new.
        references do: [:each |
            (each isDirectory and: [CuisPackage isProject: each])
                ifTrue: [visited add: (each / 'deps') canonicalize pathString].
            self visit: each].
        ^loaders asArray
    ]

    "Private"
    visit: reference [
        ((reference isPlainFile or: [reference isDirectory])
            and: [(visited addNewElement: reference canonicalize pathString) not]) ifTrue: [^self].
        reference isDirectory ifFalse: [^loaders add: (SourceLoader onFile: reference in: namespace)].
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
        heads , methods
            do: [:each | each isFile ifTrue: [loaders add: (SourceLoader onFileTreePart: each in: namespace)]]
    ]
]
