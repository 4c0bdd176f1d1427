ReplCommands extend [
    explain: exception [
        "Tells of what went unhandled, and keeps its frames for the commands below."
        | trace seen shown |
        (exception isKindOf: CommandError) ifTrue: [^terminal sayError: exception messageText].
        (exception isKindOf: SourceError) ifTrue: [^exception reportOn: stderr].
        trace := Backtrace of: exception.
        terminal sayError: trace headline.
        trace hint ifNotNil: [:hint | stderr << hint; nl].
        trace place ifNil: [^self].
        frames := trace contexts.
        seen := Set new.
        shown := frames keys asArray select: [:index | | frame |
            frame := frames at: index.
            frame isProgram and: [seen addNewElement: frame compiledCode -> frame position]].
        (shown first: (shown size min: 4)) do: [:index | self showFrame: index on: stderr caret: index = shown first].
        frames size > 1 ifTrue: [terminal sayAside: ':where lists the frames, and :frame N looks into one.' on: stderr]
    ]

    where: nothing [
        <command: 'where' help: 'list the frames of the last error'>
        self frameNumbered: '1'.
        frames keysDo: [:index | self showFrame: index on: stdout caret: false]
    ]
    frame: number [
        <command: 'frame [N]' help: 'show the variables of one of those frames'>
        | frame |
        frame := self frameNumbered: number.
        self showFrame: (frames identityIndexOf: frame) on: stdout caret: true.
        frame tempNames keysAndValuesDo: [:index :name | self showVariable: name holding: (frame tempAt: index)].
        frame methodClass ifNil: [^self].
        self showVariable: 'self' holding: frame receiver.
        (frame receiver isBehavior or: [frame receiver isCollection]) ifFalse: [self showPartsOf: frame receiver]
    ]
    evaluateInFrame: text [
        <command: 'in N CODE' help: 'run code with the variables of that frame'>
        | number kept |
        number := text copyUpTo: Character space.
        kept := frames.
        [self show: ((self frameNumbered: number) evaluate: (text allButFirst: number size))] ensure: [frames := kept]
    ]

    "Private"
    frameNumbered: text [
        "With no number, the newest that is the program's."
        frames isEmpty ifTrue: [self refuse: 'There has been no error to look into'].
        text isEmpty ifTrue: [^frames detect: #isProgram].
        ^frames at: (text isAllDigits ifTrue: [text asInteger] ifFalse: [0])
            ifAbsent: [self refuse: 'The frames are numbered from 1 to ' , frames size printString]
    ]
    showFrame: index on: aStream caret: hasCaret [
        | frame excerpt indent |
        frame := frames at: index.
        aStream << (index printString padLeftTo: 3) << ' ' << frame methodName << ' '.
        terminal sayAside: '(' , frame location , ')' on: aStream.
        excerpt := frame method sourceFile excerptAt: frame position.
        indent := excerpt first size - excerpt first trimLeft size min: excerpt last size - 1.
        (excerpt first: 1 + hasCaret asBit) do: [:each | aStream << '      ' << (each allButFirst: indent); nl]
    ]
]
