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
    startUpAfter: aBlock [
        "The block runs once the library is ready."
        | classes count |
        exitStatus := 0.
        classes := self libraryFirst: startUpList.
        count := classes count: [:each | each isClass and: [each isLibrary]].
        (classes first: count) do: [:each | each startUp].
        aBlock value.
        (classes allButFirst: count) do: [:each | self guard: [self send: #startUp to: each with: true]]
    ]
]
