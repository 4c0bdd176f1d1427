Object subclass: CConversation [
    | number next incoming |
    <comment: 'I am C code that is under way, and that stops each time it wants a callback run. An instance of just me
is another thread, which wants one.'>
    UnderWay := 0.

    CConversation class [
        "Private"
        shutDown: isQuitting [
            "Some may have been dropped, and only wait to be finalized."
            (isQuitting or: [UnderWay = 0]) ifTrue: [^self].
            ObjectMemory globalGarbageCollect.
            Processor finalizeCycle.
            UnderWay = 0 ifFalse: [CError signal: 'An image cannot be saved during a callback from C']
        ]
    ]

    "Private"
    begin: anInteger [
        <atomic>
        number := anInteger.
        UnderWay := UnderWay + 1.
        incoming := Array new: CCallback mostParameters.
        next := self resume: number with: nil into: incoming
    ]
    next [ "The CCallback that C waits for, or nil." ^next ]
    serve [
        | callback answer following |
        callback := next.
        [callback isNil] whileFalse: [
            answer := callback answerFor: incoming.
            following := self resume: number with: answer into: incoming.
            callback := following == #refused ifTrue: [self resumeWithPlain: answer of: callback] ifFalse: [following]]
    ]
    resumeWithPlain: answer of: callback [
        | following |
        following := self resume: number with: (callback plain: answer) into: incoming.
        following == #refused ifTrue: [^CError signal: 'What the callback answered cannot be given to C'].
        ^following
    ]
    finish [
        "If C has not returned, its callbacks answer zero until it does."
        <atomic>
        | ending |
        ending := number ifNil: [^nil].
        number := nil.
        self noteFinished.
        ^self end: ending
    ]
    noteFinished [ UnderWay := UnderWay - 1 ]
    end [ self finish == #interrupted ifTrue: [CMishap check] ]

    resume: anInteger with: answer into: anArray [ <primitive: 'cResumeCall'> ^#refused ]
    end: anInteger [ <primitive: 'cEndCall' error: why> ^why ]
]
