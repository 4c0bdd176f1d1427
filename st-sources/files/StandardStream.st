FileStream subclass: StandardStream [
    | broken |
    <comment: 'I am stdin, stdout or stderr. I belong to whichever run is using the image, so I am never closed and am
bound anew when an image resumes. When whoever reads me has gone, the script ends quietly.'>

    StandardStream class >> startUp [ {stdin. stdout. stderr} do: [:each | each forgetFile] ]
    StandardStream class >> shutDown [ stdin giveBackUnread ]

    contents [ ^self upToEnd ]
    close [ self flush ]
    giveBackUnread [
        "Leaves a file's offset just after what was consumed, for the next program that reads it. A pipe cannot."
        (input notNil and: [(Posix sizeOf: descriptor) isInteger]) ifFalse: [^self].
        Posix seek: descriptor to: input position.
        input := nil
    ]
    flushUnlessBroken [
        "A closed pipe does not change how a script ends once it is ending, or has a diagnostic to give."
        | before |
        before := broken.
        broken := true.
        [self flush] ensure: [broken := before]
    ]

    aboutToRead [ stdout flush ]
    writeFailed: why [
        why == #EPIPE ifFalse: [^super writeFailed: why].
        broken == true ifTrue: [^self].
        broken := true.
        Smalltalk exitWithoutSaving: Smalltalk exitStatus
    ]

    "Private"
    register [ ]
    startReading [
        Smalltalk addToStartUpList: StandardStream; addToShutDownList: StandardStream.
        ^super startReading
    ]
    newOutputBuffer [
        Smalltalk addToStartUpList: StandardStream.
        ^descriptor = 2 ifTrue: [ErrorOutputBuffer new] ifFalse: [super newOutputBuffer]
    ]
    forgetFile [
        "A process may be waiting to fill my input buffer, so that stays."
        input ifNotNil: [input file: self at: ((Posix positionOf: descriptor) ifNil: [0])].
        output := broken := nil.
        binary := false
    ]
]

stdin := StandardStream on: 0 name: 'stdin' mode: 'r'.
stdout := StandardStream on: 1 name: 'stdout' mode: 'w'.
stderr := StandardStream on: 2 name: 'stderr' mode: 'w'.
