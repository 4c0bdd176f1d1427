Object subclass: ReplState [
    | drafts monitor lastValue lastStep imagePath saved reloader |
    <comment: 'I am what lasts from one prompt to the next on a Console, for its REPL and its debuggers alike.'>

    initialize [
        drafts := Dictionary new.
        reloader := Reloader new
    ]

    drafts [ "Text from an editor that has yet to compile, by class -> selector." ^drafts ]
    monitor [ ^monitor ifNil: [monitor := MemoryMonitor new] ]
    reloader [ ^reloader ]
    lastValue [ ^lastValue ]
    lastValue: anObject [ lastValue := anObject ]
    lastStep [ ^lastStep ]
    lastStep: line [ lastStep := line ]

    imagePath [ "Nil until an image has been read or saved." ^imagePath ]
    noteSavedIn: pathOrNil [
        imagePath := pathOrNil.
        saved := WeakIdentitySet withAll: SourceChanges unfiled
    ]
    unsaved [
        "The classes and methods that have been defined since then, and came from no file."
        ^saved ifNil: [#()] ifNotNil: [SourceChanges unfiled reject: [:each | saved includes: each]]
    ]
]
