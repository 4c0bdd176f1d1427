CCall subclass: CBlockingCall [
    | news visit returned hasReturned isAbandoned stopAction |
    <comment: 'I am a call that runs on another thread. Its callbacks come back to the process that waits for it.'>

    "Private"
    initialize [
        news := SharedQueue new.
        returned := Semaphore new.
        hasReturned := isAbandoned := false
    ]
    onInterrupt: aBlock [ stopAction := aBlock ]
    takesVisits [ ^true ]

    call [
        self start ifNotNil: [:why | ^why].
        [(visit := news next) isNil] whileFalse: [visit serve; end].
        number ifNil: [^CError signal: function name , ' was running when the image was saved, and has not returned'].
        ^self finish
    ]
    start [
        <atomic>
        | answer |
        CInbox open.
        answer := signature beginBlocking: function pointer with: plain.
        answer isSymbol ifTrue: [^answer].
        number := answer.
        CInbox expect: self as: number.
        ^nil
    ]
    finish [
        <atomic>
        number ifNotNil: [CInbox forget: number].
        ^super finish
    ]
    noteFinished [ ]
    end [
        "What is unwound next may free what C uses, so this waits for C; but not for long once the run is ending."
        self abandon ifFalse: [^super end].
        stopAction ifNotNil: [stopAction value].
        UserInterrupt latest ifNil: [returned wait] ifNotNil: [returned waitTimeoutSeconds: 1]
    ]
    abandon [
        "Answers whether C is still running."
        <atomic>
        isAbandoned := true.
        visit ifNotNil: [visit end].
        [news isEmpty] whileFalse: [news next ifNotNil: [:each | each end]].
        ^number notNil and: [hasReturned not]
    ]

    "What the inbox tells me"
    noteVisit: aConversation [ isAbandoned ifTrue: [aConversation end] ifFalse: [news nextPut: aConversation] ]
    noteReturn [
        hasReturned := true.
        isAbandoned ifFalse: [^news nextPut: nil].
        [super end] ensure: [returned signal]
    ]
    noteLoss [
        number := nil.
        self noteReturn
    ]
]
