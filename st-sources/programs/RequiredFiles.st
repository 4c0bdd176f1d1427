Object subclass: RequiredFiles [
    <comment: 'I see that a file which is required loads once. A file is known by its real path. One that is already
compiled, as part of a package or of a built program, waits here until its turn comes or it is required.'>

    Loaded := Set new.

    "By path, a block that carries it out."
    Waiting := Dictionary new.

    "By the name of a file and a path that it requires, what that led to when the program was built."
    Bundled := Dictionary new.

    RequiredFiles class [
        load: path from: aSourceFile [
            Bundled at: {aSourceFile name. path} ifPresent: [:real | ^self loadOnce: real by: []].
            self loadFile: (self find: path from: aSourceFile)
        ]
        loadFile: file [
            file canonicalize = Smalltalk scriptFile ifTrue: [^self].
            self loadOnce: file canonicalize pathString by: [
                (file isDirectory and: [self hasAllIn: file])
                    ifTrue: [SourceFinder new filesIn: {file} do: [:each :isPart | self loadFile: each]]
                    ifFalse: [ProjectLoader new load: {file}]]
        ]
        find: path from: aSourceFile [ ^self locate: path from: (self originOf: aSourceFile) ]
        locate: path from: fileName [
            "Beside the file itself, and not beside a link to it. Text from a pipe has the working directory."
            | file |
            file := fileName asFileReference.
            (file exists and: [file isPlainFile not]) ifTrue: [^path asFileReference].
            ^(file isSymlink ifTrue: [file canonicalize] ifFalse: [file]) parent resolve: path
        ]

        "For loaders"
        hasLoaded: path [ ^Loaded includes: path ]
        knows: path [ ^(self hasLoaded: path) or: [Waiting includesKey: path] ]
        expect: loaders during: aBlock [
            | files |
            files := loaders select: [:each | each path notNil].
            files do: [:each | Waiting at: each path put: [each carryOutAll]].
            aBlock ensure: [files do: [:each | Waiting removeKey: each path ifAbsent: []]]
        ]
        load: pathOrNil by: aBlock [
            "A load that fails can be tried again."
            pathOrNil ifNil: [^aBlock value].
            Waiting removeKey: pathOrNil ifAbsent: [].
            Loaded add: pathOrNil.
            aBlock ifCurtailed: [Loaded remove: pathOrNil ifAbsent: []]
        ]
        bundle: path of: aSourceFile as: realPath [ Bundled at: {aSourceFile name. path} put: realPath ]
        defer: path until: aBlock [ Waiting at: path put: aBlock ]

        "Private"
        loadOnce: path by: aBlock [
            (Loaded includes: path) ifFalse: [self load: path by: (Waiting at: path ifAbsent: [aBlock])]
        ]
        hasAllIn: folder [
            SourceFinder new filesIn: {folder} do: [:each :isPart |
                (self knows: each canonicalize pathString) ifFalse: [^false]].
            ^true
        ]
        originOf: aSourceFile [
            "An image may have been saved in another directory, and a built program has left its sources behind."
            | path named |
            Launcher isBuiltProgram ifTrue: [^Smalltalk scriptFile pathString].
            path := (LoadedFile all detect: [:each | each source == aSourceFile] ifNone: [^aSourceFile name]) path.
            named := aSourceFile name asFileReference.
            ^(named exists and: [named canonicalize pathString = path]) ifTrue: [aSourceFile name] ifFalse: [path]
        ]
    ]
]
