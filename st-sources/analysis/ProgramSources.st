Object subclass: ProgramSources [
    | surveys dependencies folders |
    <comment: 'I am the surveys of a program''s files: those that were named, those that they load, and those of their
dependencies. A dependency is only read for what it defines.'>

    ProgramSources class >> check: paths on: aStream [
        "Reports the likely mistakes in those files and folders, and answers whether none was an error."
        | sources program isSound |
        sources := self new addAll: (paths collect: #asFileReference).
        sources surveys ifEmpty: [ProgramFailure signal: 'there are no .st files in ' , (', ' join: paths)].
        program := ProgramOutline of: sources surveys.
        isSound := true.
        sources ownSurveys do: [:survey |
            (Checker check: survey in: program) do: [:each |
                aStream print: each; nl.
                isSound := isSound & each isError not]].
        ^isSound
    ]

    initialize [
        surveys := OrderedDictionary new.
        dependencies := Set new.
        folders := Set new
    ]

    surveys [ ^surveys values ]
    ownSurveys [ ^(surveys keys reject: [:each | dependencies includes: each]) collect: [:each | surveys at: each] ]

    addAll: references [
        folders addAll: (ProjectLoader searchFoldersOf: references).
        self add: references asDependency: false.
        self surveys do: [:each | self addWhatIsLoadedBy: each asDependency: false]
    ]

    "Private"
    finder [ ^SourceFinder new ]
    canFollow: reference [ ^reference isPlainFile or: [reference isDirectory] ]
    read: file at: path isFileTreePart: isPart [
        | bytes |
        bytes := SourceLoader bytesOf: file.
        ^isPart
            ifTrue: [SourceSurvey named: file pathString fileTreeBytes: bytes]
            ifFalse: [SourceSurvey named: file pathString bytes: bytes]
    ]
    add: references asDependency: isDependency [
        "Answers the new surveys."
        ^Array streamContents: [:out |
            self finder skipDependencies filesIn: references do: [:file :isPart | | path |
                path := file isPlainFile ifTrue: [file canonicalize pathString] ifFalse: [file pathString].
                (surveys includesKey: path) ifFalse: [
                    isDependency ifTrue: [dependencies add: path].
                    out nextPut: (surveys at: path put: (self read: file at: path isFileTreePart: isPart))]]]
    ]
    follow: reference asDependency: isDependency [
        (self canFollow: reference) ifFalse: [^self].
        (self add: {reference} asDependency: isDependency) do: [:each |
            self addWhatIsLoadedBy: each asDependency: isDependency]
    ]
    addWhatIsLoadedBy: survey asDependency: isDependency [
        | file |
        file := survey name asFileReference.
        survey declarations requires do: [:each | | required |
            required := RequiredFiles locate: each literalText from: survey name.
            self follow: required asDependency: isDependency | (required pathSegments includes: 'deps')].
        survey declarations fileIns do: [:each | self addFileIn: each literalText of: survey].
        survey requirements do: [:each | self addCuisPackage: each near: file].
        (file pathString includesSubstring: 'BaselineOf') ifTrue: [self addProjectsNamedIn: survey]
    ]
    addFileIn: path of: survey [
        "It starts from the working directory, which is often that of the script."
        {path asFileReference. survey name asFileReference parent resolve: path}
            detect: #exists ifFound: [:found | self follow: found asDependency: true]
            ifNone: [survey declarations noteUnknownFile]
    ]
    addCuisPackage: name near: file [
        (file parent / (name , '.pck.st')) ifExists: [:beside | ^self follow: beside asDependency: true].
        folders do: [:folder |
            (folder allChildrenMatching: name , '.pck.st') ifNotEmpty: [:found |
                ^self follow: found first asDependency: true]]
    ]
    addProjectsNamedIn: survey [
        "A baseline is code, and must not run. But it names its dependencies in Strings."
        survey mentionsOf: #String do: [:mention |
            (mention isString
                ifTrue: [mention text allRegexMatches: '(?:github|gitlab|bitbucket)://[^/]+/\K[\w.+-]+']
                ifFalse: [#()])
                do: [:name | (self dependencyNamed: name) ifNotNil: [:folder | self follow: folder asDependency: true]]]
    ]
    dependencyNamed: name [
        ^(folders asArray flatCollect: #directories) detect: [:each | each basename sameAs: name] ifNone: [nil]
    ]
]
