ReplCommands extend [
    load: path [
        <command: 'load PATH' help: 'load a source file, or a folder of them'>
        Smalltalk fileIn: (self fileNamed: path).
        state reloader watch: (self fileNamed: path)
    ]
    reload: nothing [
        <command: 'reload' help: 'load again the files that have changed'>
        (state reloader run ifEmpty: [^terminal sayAside: 'No file has changed.'])
            do: [:path | terminal startLine; sayAside: 'Loaded ' , path]
    ]
    changes: nothing [
        <command: 'changes' help: 'list what differs between the image and the files that were loaded'>
        (SourceChanges new differences ifEmpty: [^terminal sayAside: 'The image matches its files.'])
            do: [:each | stdout << '  ' << each; nl]
    ]
    test: name [
        <command: 'test [CLASS or PATH]' help: 'run all the program''s tests, or those'>
        (name isEmpty or: [(Smalltalk classNamed: name) notNil or: [(self fileNamed: name) exists not]])
            ifTrue: [TestRunner run: (self testClassesNamed: name)]
            ifFalse: [TestRunner runFiles: {(self fileNamed: name) pathString}]
    ]
    save: path [
        <command: 'save [FILE]' help: 'save the image, for tenure -i FILE; the file is remembered'>
        | file |
        file := path isEmpty
            ifTrue: [state imagePath ifNil: [self refuse: 'Use :save FILE the first time']]
            ifFalse: [(self fileNamed: path) pathString].
        (Smalltalk snapshot: file) == true ifTrue: [^self].
        state noteSavedIn: file.
        terminal sayAside: 'Saved. To come back: tenure -i ' , file
    ]

    "Private"
    mayLeave [
        "A program that was attached to keeps its definitions, and --save is about to write them."
        | unsaved |
        (terminal class == Terminal and: [(Launcher wordsFor: #save:) isEmpty]) ifFalse: [^true].
        unsaved := state unsaved ifEmpty: [^true].
        terminal startLine; sayAside: 'In no file or image:'; sayInColumns: (unsaved collect: #printString).
        ^terminal confirm: 'Leave without saving?' atEnd: true
    ]
    testClassesNamed: name [
        name isEmpty ifTrue: [^TestCase allSubclasses reject: [:each | each isLibrary]].
        ^(self behaviorNamed: name) withAllSubclasses
    ]
    fileNamed: text [
        | path |
        path := text withoutQuoting.
        (path beginsWith: '~/') ifTrue: [path := (OSEnvironment current at: 'HOME') , path allButFirst].
        ^path asFileReference
    ]
]
