Object subclass: ProgramBuilder [
    | early unbundled |
    <comment: 'I make an executable of this image and a script. Its statements run when the executable does, as do
those of the files that it requires. But I compile all of that now, and have EarlyDefinitions do what they can.'>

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
            (file isPlainFile and: [file size > 0]) ifFalse: [^self].
            (file binaryReadStreamDo: [:in | in next: 4]) asString allButFirst = 'ELF'
                ifFalse: [ProgramFailure signal: file pathString , ' is not an executable, and would be lost']
        ]
    ]

    initialize [
        early := EarlyDefinitions new.
        unbundled := OrderedCollection new
    ]

    "Private"
    prepare: file [
        | script |
        script := SourceLoader onFile: file.
        LoadedFile all do: [:each | self note: each source].
        self note: script file.
        RequiredFiles load: script path by: [self defineEarly: script].
        [unbundled isEmpty] whileFalse: [unbundled removeFirst in: [:it | self bundleIfPresent: it value for: it key]].
        ^script
    ]
    note: aSourceFile [
        | survey |
        survey := aSourceFile survey.
        early noteSource: survey.
        survey declarations requires do: [:each | unbundled add: aSourceFile -> each literalText]
    ]

    "Required files"
    bundleIfPresent: path for: aSourceFile [
        "The code that requires it may never run, so a file that is missing is no error yet."
        (RequiredFiles find: path from: aSourceFile) exists ifTrue: [
            self bundle: path for: aSourceFile definingEarly: false]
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
            self note: each file.
            isEarly ifTrue: [self defineEarly: each]].
        package hasWorkLeft ifTrue: [early noteCode] ifFalse: [RequiredFiles loadFile: file].
        ^package hasWorkLeft not
    ]
    loadFolder: folder [
        "It may be a project, whose baseline has to run."
        | before |
        before := LoadedFile all asIdentitySet.
        RequiredFiles loadFile: folder.
        LoadedFile all do: [:each | (before includes: each) ifFalse: [self note: each source]]
    ]
    pathsRequiredBy: item [
        "Nil unless the statement does nothing else."
        | method |
        method := item method.
        (method blocks isEmpty and: [(method literals select: #isSymbol) asSet = #(Smalltalk require:) asSet])
            ifFalse: [^nil].
        ^method literals select: [:each | each class == String]
    ]

    "Definitions"
    defineEarly: loader [
        loader sourceItems do: [:item |
            (item isStatement ifTrue: [self pathsRequiredBy: item])
                ifNil: [early consider: item]
                ifNotNil: [:paths | self bundle: paths inPlaceOf: item]].
        loader dropWhatIsDone
    ]
    bundle: paths inPlaceOf: statement [
        (paths reject: [:each | self bundle: each for: statement loader file definingEarly: true])
            ifEmpty: [statement loader skip: statement index]
    ]
]
