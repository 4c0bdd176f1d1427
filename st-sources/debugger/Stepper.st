Interrupt subclass: Stepper [
    | console goal entries twin breaks origin |
    <comment: 'I let the active process run until its next stop. I put breaks in the twin of one frame, and as a watch I
land when that frame is left, or when other code is entered. Then I move to the frame that is nearest, so every step
ends at a break.

My goal is the next #point, the end of a #statement, the #caller, or the start of a #library frame that is restarted.'>

    "Whose methods and blocks a watch sees being entered, as vm/runtime/debugging.h numbers them."
    Nobody := 0.
    Program := 1.
    Anybody := 2.

    Stepper class [
        on: aConsole [ ^self new setConsole: aConsole ]
        of: aProcess [ "Nil unless it is taking a step." ^aProcess localAt: Stepper ifAbsent: [nil] ]
        cancel [ (self of: Processor activeProcess) ifNotNil: [:stepper | stepper cancel] ]
    ]

    setConsole: aConsole [
        console := aConsole.
        goal := #point.
        entries := Program
    ]

    console [ ^console ]
    isFinishing [ ^goal == #caller ]
    positionLeftIn: aFrame [
        "Of the stop that I set out from, if that was in this frame."
        ^aFrame twin == origin key ifTrue: [origin value]
    ]

    "Setting out"
    stepIn: aFrame [ self noteOrigin: aFrame; watch: aFrame breaks: aFrame map points ]
    stepIntoLibraryFrom: aFrame [
        aFrame hasBegun ifFalse: [entries := Anybody].
        self stepIn: aFrame
    ]
    pass: statement in: aFrame [
        goal := #statement.
        entries := Nobody.
        self noteOrigin: aFrame; watch: aFrame breaks: (aFrame map indicesOutside: statement)
    ]
    finish: aFrame [
        goal := #caller.
        self leave: aFrame
    ]
    leave: aFrame [
        "For one that is about to be restarted, too."
        entries := Nobody.
        self noteOrigin: aFrame; watch: aFrame breaks: #()
    ]
    restart: aFrame [
        aFrame isProgram ifFalse: [goal := #library].
        self leave: aFrame
    ]
    start [ "At whatever code of the program's comes next." origin := nil -> nil. self watch: nil breaks: #() ]

    "Arriving"
    stopsAt: aFrame [
        (aFrame twin == twin and: [twin notNil and: [breaks includes: aFrame index]]) ifFalse: [^false].
        (goal ~~ #statement or: [aFrame map points includes: aFrame index]) ifTrue: [^true].
        goal := #point.
        entries := Program.
        self watch: aFrame breaks: aFrame map points.
        ^false
    ]
    land [ Stop during: [:stop | console isOpen ifTrue: [self goOnFrom: stop interrupted] ifFalse: [self cancel]] ]
    cancel [
        super cancel.
        self clearBreaks.
        Processor activeProcess localAt: Stepper put: nil
    ]

    "Private"
    noteOrigin: aFrame [ origin := aFrame ensureTwin -> aFrame position ]
    goOnFrom: newest [
        | nearest |
        goal == #library ifTrue: [goal := #point. entries := Anybody. ^self watch: nil breaks: #()].
        nearest := newest ifNotNil: [
            (entries = Anybody and: [newest index = 0 and: [newest isMachinery not]])
                ifTrue: [newest] ifFalse: [newest orOlder: [:each | each isProgram or: [each twin notNil]]]].
        (goal == #caller and: [nearest notNil]) ifTrue: [^self returnTo: nearest].
        goal := #point.
        entries := nearest ifNil: [Program] ifNotNil: [entries max: Program].
        self watch: nearest breaks: (nearest ifNil: [#()] ifNotNil: [nearest map points])
    ]
    returnTo: caller [ self watch: caller breaks: {caller index + caller hasBegun asBit min: caller map size - 1} ]
    watch: aFrameOrNil breaks: indices [
        self clearBreaks.
        twin := aFrameOrNil ifNotNil: [aFrameOrNil ensureTwin].
        breaks := indices.
        self breakAt: breaks.
        Processor activeProcess localAt: Stepper put: self.
        self watch: twin seeing: entries
    ]
    clearBreaks [
        self breakAt: #().
        twin := nil
    ]
    breakAt: indices [ (twin ifNotNil: [Twin of: twin]) ifNotNil: [:record | record stepAt: indices in: twin] ]
    watch: twinOrNil seeing: whose [ <primitive: 'postWatch' error: why> ^self primitiveFailed: why ]
]
