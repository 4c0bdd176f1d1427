Object subclass: Interrupt [
    | process scope isForced deadline position next action |
    <comment: 'I am a block that a process is to run in the midst of whatever it is doing. I land where a method or
block starts, where a loop turns, or where it waits; but not in a clean-up block or an atomic method, unless I am
forced.'>

    Interrupt class >> doing: aBlock [ ^self new setAction: aBlock ]

    postTo: aProcess [ self postTo: aProcess at: nil within: nil forced: false ]
    forceOn: aProcess [ self postTo: aProcess at: nil within: nil forced: true ]
    cancel [ <primitive: 'cancelInterrupt'> ]

    "Private"
    setAction: aBlock [ action := aBlock ]
    land [ action value ]
    postTo: aProcess at: deadlineOrNil within: markOrNil forced: aBoolean [
        <primitive: 'postInterrupt' error: why>
        ^self primitiveFailed: why
    ]
]
