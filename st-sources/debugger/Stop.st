Object subclass: Stop [
    | fetched isComplete listed cursor |
    <comment: 'I am the stack of the active process below the debugger, for as long as that keeps it stopped. I fetch
frames only as they are asked for, so a deep stack makes a step no slower. Some frames are listed, and those are
numbered from 1.'>

    Stop class >> during: aBlock [
        | stop |
        stop := self new.
        ^VirtualMachine bind: stop during: [aBlock value: stop]
    ]

    initialize [
        fetched := OrderedCollection new.
        isComplete := false
    ]

    at: depth [
        "From 0. Nil beyond the oldest frame, or beyond where :debug began."
        [depth < fetched size or: [isComplete]] whileFalse: [self fetchMore].
        ^fetched at: depth + 1 ifAbsent: [nil]
    ]
    interrupted [
        "The frame that a break or an Interrupt has come to."
        ^(self at: 0) orOlder: [:each | each hasBegun not]
    ]
    signalerOf: anException [
        | frame |
        frame := ((self at: 0) orOlder: [:each | each isSignalOf: anException]) ifNil: [^nil].
        ^frame orOlder: [:each | (each isSignaling: anException) not]
    ]

    "Listing"
    listFrom: aFrame [
        "That one, and all below it down to the program's oldest, except for mere machinery."
        listed := OrderedCollection new.
        (aFrame isMachinery and: [aFrame twin isNil]) ifFalse: [listed add: aFrame].
        cursor := aFrame
    ]
    numbered: number [
        "Nil if there is none."
        [number <= listed size or: [cursor isNil]] whileFalse: [self listMore].
        ^listed at: number ifAbsent: [nil]
    ]
    numberOf: aFrame [
        [cursor notNil and: [cursor depth < aFrame depth]] whileTrue: [self listMore].
        ^listed identityIndexOf: aFrame
    ]

    "Private"
    fetchMore [
        | count batch |
        count := fetched size + 8.
        batch := self framesAfter: fetched size count: count.
        isComplete := batch size < count.
        batch do: [:parts | | frame |
            frame := Activation new setStop: self depth: fetched size parts: parts.
            frame endsAside ifTrue: [^isComplete := true].
            fetched add: frame]
    ]
    listMore [
        | each |
        each := cursor.
        cursor := cursor sender ifNotNil: [:sender | sender orOlder: [:frame | frame isProgram]].
        cursor ifNil: [^self].
        [each == cursor] whileFalse: [(each := each sender) isMachinery ifFalse: [listed add: each]]
    ]
    framesAfter: skipped count: count [ <primitive: 'stoppedFrames' error: why> ^self refuse: why ]
    twinAt: depth [ <primitive: 'twinOfFrame' error: why> ^self refuse: why ]
    closureAt: depth [ <primitive: 'closureOfFrame' error: why> ^self refuse: why ]
    at: depth register: index put: anObject [
        "Nil if the code relies on what is there."
        <primitive: 'setRegister'>
        ^nil
    ]
    refuse: why [ ^self error: 'That frame is no longer stopped' ]
]
