Launcher extend [
    test: paths [ (TestRunner runFiles: paths) ifFalse: [Smalltalk exit: 1] ]
    coverage: paths [
        | roots |
        roots := (Launcher wordsFor: #load:) , (Launcher wordsFor: #test:) , #('.') collect: #asFileReference.
        Coverage startFor: (self reportFile: paths first)
            excluding: ((ProjectLoader searchFoldersOf: roots) reject: [:folder |
                roots anySatisfy: [:each | each fullName , '/' beginsWith: folder fullName , '/']])
    ]

    "The runner looks these up."
    filter: texts [ ]
    junit: paths [ self reportFile: paths first ]

    "Private"
    reportFile: path [
        "Better to hear of a mistake before a long run than after it. `--junit *.st` must not cost a source file."
        | file |
        file := path asFileReference.
        file parent isDirectory ifFalse: [ProgramFailure signal: 'there is no folder for ' , path].
        (file isDirectory or: [file extension sameAs: 'st']) ifTrue: [
            UsageError signal: 'a report cannot take the place of ' , path].
        ^file
    ]
]
