"How the standard streams stand to consoles."

FileStream extend [
    "Private"
    ownOutput [ ^super output ]
    writeThrough: aBuffer [
        self ownOutput flush.
        output := aBuffer file: self
    ]
]

StandardStream extend [
    "Until a run has a console, no write needs to look for one."
    HeedsConsoles := false.

    flush [
        self consoleBuffer ifNotNil: [:buffer | buffer flush].
        super flush
    ]

    "Private"
    StandardStream class >> heedConsoles [ HeedsConsoles := true ]
    output [ ^self consoleBuffer ifNil: [self ownOutput] ]
    consoleBuffer [ ^HeedsConsoles == true ifTrue: [Console current ifNotNil: [:console | console bufferFor: self]] ]
]
