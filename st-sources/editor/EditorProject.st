ProgramSources subclass: EditorProject [
    | roots open stamps uris image program library libraryFolder isScanning |
    <comment: 'I am the program that an editor works on: the files under its folders, with the text of those that are
open in place of what is on disk. The library''s files are written to a cache when the editor is to show one.'>

    initialize [
        super initialize.
        roots := #().
        isScanning := false.
        open := OrderedDictionary new.
        stamps := Dictionary new.
        uris := Dictionary new.
        image := ImageOutline new.
        library := SourceFile library collect: #survey.
        "Now, and not while the first keys are typed."
        image selectorSpelling; globalSpelling; hasProxies.
        library do: #declarations
    ]

    program [ ^program ifNil: [program := ProgramOutline of: self surveys over: image] ]
    library [ "The surveys of the class library." ^library ]
    roots [ ^roots ]
    roots: references [ roots := references ]

    rescan [
        "Reads the files that have changed on disk. Answers false if the folders were too big to finish."
        | isComplete |
        (surveys keys reject: [:each | self isCurrent: each]) do: [:each | surveys removeKey: each].
        program := nil.
        isScanning := true.
        isComplete := [[self addAll: (roots select: #isDirectory). true] valueWithin: 10 seconds onTimeout: [false]]
            ensure: [isScanning := false].
        self program.
        ^isComplete
    ]

    "Documents"
    openDocuments [ ^open values ]
    documentAt: uri [
        "One that is not open is read from its file."
        ^open at: uri ifAbsent: [| path |
            path := self keyOf: uri.
            EditorDocument uri: uri
                survey: (surveys at: path ifAbsent: [self surveyAt: path bytes: path asFileReference binaryContents])]
    ]
    documentOf: survey [
        ^open detect: [:each | each survey == survey]
            ifNone: [EditorDocument uri: (uris at: survey name ifAbsentPut: [self uriOf: survey]) survey: survey]
    ]
    at: uri putBytes: utf8 [
        "Answers the document."
        | path document |
        path := self keyOf: uri.
        document := open at: uri put: (EditorDocument uri: uri survey: (self surveyAt: path bytes: utf8)).
        (self isOfLibrary: path) ifTrue: [^document].
        surveys at: path put: document survey.
        program := nil.
        self addWhatIsLoadedBy: document survey asDependency: (dependencies includes: path).
        ^document
    ]
    close: uri [
        | path |
        open removeKey: uri ifAbsent: [^self].
        path := self keyOf: uri.
        surveys removeKey: path ifAbsent: [].
        program := nil.
        (stamps includesKey: path) ifTrue: [
            self follow: path asFileReference asDependency: (dependencies includes: path)]
    ]
    diagnosticsOf: document [
        ^(self isOfLibrary: document survey name)
            ifTrue: [#()]
            ifFalse: [Checker check: document survey in: self program]
    ]

    "Private"
    isOfLibrary: path [ ^path includesSubstring: '/tenure/' , Smalltalk version , '/st-sources/' ]
    canFollow: reference [
        "A path that is half typed may name any folder, however big."
        ^isScanning ifTrue: [super canFollow: reference] ifFalse: [reference isPlainFile]
    ]
    finder [ ^super finder skipUnreadable ]
    read: file at: path isFileTreePart: isPart [
        stamps at: path put: (self stampOf: path).
        ^super read: file at: path isFileTreePart: isPart
    ]
    stampOf: path [ ^Posix statusOf: path followingLinks: true ]
    isCurrent: path [
        "Times are in whole seconds, so a file that has changed lately is compared."
        | file |
        (open anySatisfy: [:each | each survey == (surveys at: path)]) ifTrue: [^true].
        file := path asFileReference.
        ((stamps at: path ifAbsent: [^false]) = (self stampOf: path)) ifFalse: [^false].
        ^(stamps at: path) modifiedSeconds < (DateAndTime now asUnixTime - 60)
            or: [(SourceLoader bytesOf: file) = (surveys at: path) bytes]
    ]
    keyOf: uri [
        | file |
        file := ((EditorDocument pathOf: uri) ifNil: [^uri]) asFileReference.
        ^(file exists ifTrue: [file canonicalize] ifFalse: [file]) pathString
    ]
    surveyAt: path bytes: utf8 [
        ^(surveys at: path ifAbsent: [^SourceSurvey named: path bytes: utf8]) withBytes: utf8
    ]
    libraryFolder [
        ^libraryFolder ifNil: [| cache |
            cache := (Smalltalk getenv: 'XDG_CACHE_HOME') ifNil: [
                (Smalltalk getenv: 'HOME') ifNotNil: [:home | home , '/.cache']].
            cache isEmptyOrNil ifTrue: [cache := FileReference newTemporaryDirectory].
            libraryFolder := cache asFileReference / 'tenure' / Smalltalk version]
    ]
    uriOf: survey [
        | file |
        (library identityIncludes: survey) ifFalse: [^EditorDocument uriOf: survey name asFileReference fullName].
        file := self libraryFolder / survey name.
        (file exists and: [file binaryContents = survey bytes])
            ifFalse: [file parent ensureCreateDirectory. file ensureDelete; contents: survey bytes; permissions: 8r444].
        ^EditorDocument uriOf: file fullName
    ]
]
