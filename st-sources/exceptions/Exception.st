Object subclass: Exception [
    | messageText tag handlerMark resumption replacement signalerContext |
    <comment: 'I am something unusual that a handler further down the stack may deal with. The handler runs on top of the signaler, which is unwound only when it returns or retries.'>

    Exception class >> signal [ ^self new signal ]
    Exception class >> signal: text [ ^self new signal: text ]
    Exception class >> , selector [ ^(ExceptionSet new add: self) , selector ]
    Exception class >> - selector [ ^(ExceptionSet new add: self) - selector ]
    Exception class >> handles: anException [ ^anException isKindOf: self ]

    "Describing"
    messageText [ ^messageText ifNil: [self description] ]
    messageText: text [ messageText := text ]
    description [ ^messageText ifNil: [self class name] ]
    tag [ ^tag ifNil: [messageText] ]
    tag: anObject [ tag := anObject ]
    isResumable [ ^true ]
    isNested [
        | mark |
        mark := handlerMark.
        [(mark := VirtualMachine handlerBelow: mark) isNil] whileFalse: [
            ((VirtualMachine argument: 1 of: mark) handles: self) ifTrue: [^true]].
        ^false
    ]
    printOn: aStream [ aStream nextPutAll: self headline ]
    headline [
        | text |
        text := self messageText asString.
        ^text = self class name ifTrue: [text] ifFalse: [self class name , ': ' , text]
    ]
    signalerContext [
        "Known only while I am being handled, unless it was asked for then."
        ^signalerContext ifNil: [signalerContext := Context ofActiveProcess signalerOf: self]
    ]
    signalContext [ ^self signalerContext ]

    "Signaling"
    signal: text [
        self messageText: text.
        ^self signal
    ]
    signal [
        | answer |
        signalerContext := nil.
        answer := self signalBelow: nil.
        replacement ifNil: [^answer].
        answer := replacement.
        replacement := nil.
        ^answer signal
    ]
    defaultAction [ self abandonProcess ]

    "Handling"
    return [ self return: nil ]
    return: anObject [
        self checkHandlerIsActive.
        VirtualMachine return: anObject from: handlerMark
    ]
    retry [ self retryUsing: self checkHandlerIsActive ]
    retryUsing: aBlock [
        self checkHandlerIsActive.
        VirtualMachine return: (aBlock isBlock ifTrue: [aBlock] ifFalse: [[aBlock value]]) from: handlerMark negated
    ]
    resume [ self resume: nil ]
    resume: anObject [
        self isResumable ifFalse: [^self error: self class name , ' cannot be resumed'].
        self resumeUnchecked: anObject
    ]
    resumeUnchecked: anObject [ resumption value: anObject ]
    pass [ self resumeUnchecked: (self findHandlerBelow: handlerMark) ]
    outer [
        | mark continuation answer |
        self isResumable ifFalse: [^self pass].
        mark := handlerMark.
        continuation := resumption.
        answer := self signalBelow: mark.
        handlerMark := mark.
        resumption := continuation.
        ^answer
    ]
    resignalAs: anException [
        replacement := anException.
        self resumeUnchecked: nil
    ]

    "Going unhandled"
    abandonProcess [ Processor activeProcess failWith: self ]
    exitStatus [ ^1 ]
    endsQuietly [ ^false ]
    reportOn: aStream [ (Backtrace of: self) reportOn: aStream ]

    "Private"
    signalBelow: mark [
        resumption := [:answer | ^answer].
        ^self findHandlerBelow: mark
    ]
    findHandlerBelow: start [
        | mark |
        mark := start.
        [(mark := VirtualMachine handlerBelow: mark) isNil] whileFalse: [self tryHandler: mark].
        ^self defaultAction
    ]
    tryHandler: mark [
        "What is signaled in here is seen only by the handlers outside that one."
        <primitive: 'handlingFrame'>
        ((VirtualMachine argument: 1 of: mark) handles: self) ifFalse: [^self].
        handlerMark := mark.
        VirtualMachine return: ((VirtualMachine argument: 2 of: mark) cull: self) from: mark
    ]
    checkHandlerIsActive [
        "Answers the block that it protects."
        ^VirtualMachine argument: 0 of: handlerMark
    ]
]
