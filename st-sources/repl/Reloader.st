Object subclass: Reloader [
    | folders scripts |
    <comment: 'I load again the files that have changed. Most have a LoadedFile that knows their text. I keep that of
the ones that define nothing, and watch folders for files that come and go.'>

    initialize [
        folders := #().
        scripts := OrderedDictionary new.
        (Launcher wordsFor: #load:) do: [:each | self watch: each asFileReference]
    ]

    watch: reference [
        "Once it has been loaded."
        reference isDirectory ifTrue: [^folders := (folders copyWith: reference) withoutDuplicates].
        (reference isPlainFile and: [(self recordOf: reference) isNil])
            ifTrue: [scripts at: reference put: reference binaryContents]
    ]
    run [
        "Answers the paths that were loaded."
        | whole files |
        whole := folders select: [:each | each isDirectory and: [self hasOtherFiles: each]].
        whole do: [:each | Smalltalk fileIn: each].
        files := LoadedFile all asArray select: [:each | each isStale].
        files do: [:each | (self isRunning: each) ifTrue: [each reached: SmallInteger maxVal]].
        (files groupedBy: [:each | each source firstNamespace]) keysAndValuesDo: [:namespace :group |
            ProjectLoader new namespace: namespace;
                load: (group collect: [:each | self pathToLoad: each]) withoutDuplicates].
        ^(whole , self runScripts collect: [:each | each pathString]) , (files collect: [:each | each source name])
    ]

    "Private"
    recordOf: file [ ^LoadedFile at: file canonicalize pathString ]
    runScripts [
        ^(scripts keys asArray select: [:each |
            each isPlainFile and: [(self recordOf: each) isNil and: [each binaryContents ~= (scripts at: each)]]])
                do: [:each | Smalltalk fileIn: each. self watch: each]; yourself
    ]
    hasOtherFiles: folder [
        "What a project loads is its baseline's to say, so only a plain folder is searched."
        ((LoadedFile allIn: folder) anySatisfy: [:each | each isGone]) ifTrue: [^true].
        ((GnuPackage at: folder) notNil or: [(BaselineProject allIn: folder) notEmpty]) ifTrue: [^false].
        SourceFinder new filesIn: {folder} do: [:each :isPart | (self recordOf: each) ifNil: [^true]].
        ^false
    ]
    isRunning: record [
        "The script of this run has yet to finish its statements, but must not start them again."
        ^(Launcher wordsFor: #script:) includes: record source name
    ]
    pathToLoad: record [
        "By the name that it had, if that still leads there. A part of a FileTree class means nothing without the rest."
        | file |
        file := record source name asFileReference.
        (file exists and: [(self recordOf: file) == record]) ifFalse: [file := record path asFileReference].
        record source form == #fileTree ifFalse: [^file].
        ^file extension = 'st' ifTrue: [file parent parent] ifFalse: [file parent]
    ]
]
