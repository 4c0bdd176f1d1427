SystemDictionary extend [
    snapshot: file [
        "Saves an image. Answers false, and true when that image resumes."
        ^Snapshot save: file
    ]

    fileOut [ ^self fileOut: (FileOut freeFileNamed: 'Changes') ]
    fileOut: file [ ^FileOut write: self to: file ]
    fileOutOn: aStream [ (FileOut on: aStream) writeProgram ]

    "Private"
    prepareForSnapshot [
        "A class that registers in another's hook has its turn too."
        | done left |
        done := #().
        [(left := self libraryFirst: (shutDownList copyWithoutAll: done)) isEmpty] whileFalse: [
            done := done copyWith: left last.
            self send: #shutDown to: left last with: false].
        stdout flushUnlessBroken.
        arguments := nil
    ]
    forgetHooks: aBlock [
        startUpList := startUpList reject: aBlock.
        shutDownList := shutDownList reject: aBlock
    ]
    startUpClasses [
        | classes count |
        exitStatus := 0.
        isExiting := nil.
        UserInterrupt forgetLatest.
        classes := self libraryFirst: startUpList.
        count := classes count: [:each | each isClass and: [each isLibrary]].
        (classes first: count) do: [:each | each startUp].
        (classes allButFirst: count) do: [:each | self guard: [self send: #startUp to: each with: true]]
    ]
]
