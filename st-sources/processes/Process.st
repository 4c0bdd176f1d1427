Object subclass: Process [
    | nextLink previousLink queue stack priority grants name terminating failureAction failureObserver locals |
    <comment: 'I am a thread of control with a stack of my own. I run until I wait, yield or end, or until a process of
higher priority is ready.'>

    Process class >> for: aBlock priority: anInteger [ <primitive: 'newProcess'> ^self refusePriority: anInteger ]
    Process class >> refusePriority: anObject [
        ^InvalidArgument signal: 'A priority is from 1 to 100, not ' , anObject printString
    ]

    name [ ^name ]
    name: aString [ name := aString ]
    localAt: key ifAbsentPut: aBlock [
        "State that belongs to me alone."
        ^(locals ifNil: [locals := IdentityDictionary new]) at: key ifAbsentPut: aBlock
    ]
    localAt: key ifAbsent: aBlock [ ^(locals ifNil: [^aBlock value]) at: key ifAbsent: aBlock ]
    localAt: key put: anObject [ ^(locals ifNil: [locals := IdentityDictionary new]) at: key put: anObject ]
    priority [ ^priority ]
    priority: anInteger [ <primitive: 'setPriority'> ^self class refusePriority: anInteger ]
    suspendedContext [ ^self isActiveProcess ifFalse: [Context of: self] ]
    isActiveProcess [ ^self == Processor activeProcess ]
    isTerminated [ ^stack isNil ]
    isSuspended [ ^queue isNil and: [self isTerminated not and: [self isActiveProcess not]] ]
    isWaiting [ ^queue isKindOf: Semaphore ]
    isReady [ ^queue class == ProcessQueue ]
    runsProgram [
        "Whether I am the program's own, and not one that the library keeps."
        ^(Context chainOf: (self captureNewest: 0 oldest: 30) last)
            ifNil: [false] ifNotNil: [:context | context stack anySatisfy: [:each | each isProgram]]
    ]
    printOn: aStream [
        super printOn: aStream.
        aStream nextPut: $(.
        name ifNotNil: [aStream nextPutAll: name; nextPutAll: ', '].
        aStream nextPutAll: 'priority '; print: priority; nextPut: $)
    ]

    resume [ <primitive: 'resume'> ]
    suspend [
        "If I am waiting on a semaphore, I wait on it again when resumed."
        self isActiveProcess ifTrue: [^self primitiveSuspend].
        [| semaphore |
            semaphore := self isWaiting ifTrue: [queue].
            self primitiveSuspend.
            semaphore ifNotNil: [self interruptWith: [semaphore wait]]] valueUnpreemptively
    ]

    terminate [
        "Runs each of my pending unwind blocks once, in me, and ends me. Answers when that is done, or one waits."
        self isActiveProcess ifTrue: [
            (failureAction notNil and: [self == Processor mainProcess]) ifTrue: [
                "The REPL or a test's runner is below, and must go on."
                terminating := nil.
                (Error new messageText: 'The main process was terminated') abandonProcess].
            terminating := true.
            VirtualMachine return: nil from: 0].
        (self isTerminated or: [terminating == true]) ifTrue: [^self].
        terminating := true.
        self preemptWith: [self terminate].
        [self isReady] whileTrue: [self runNow]
    ]
    signalException: anException [ self preemptWith: [anException signal] ]

    failureAction [ ^failureAction ]
    failureAction: aBlock [
        "What to do with an exception that nothing handles, before ending me. The block may leave with ^ instead."
        failureAction := aBlock
    ]
    failureObserver [ ^failureObserver ]
    failureObserver: aBlock [
        "The block is told of each exception that ends a process that I fork from now on, or that such a one forks."
        failureObserver := aBlock
    ]
    failWith: anException [
        failureAction ifNotNil: [failureAction value: anException].
        failureAction := nil.
        failureObserver ifNotNil: [failureObserver value: anException].
        Smalltalk noteFailure: anException.
        anException endingProcess.
        self terminate
    ]
    abandonFor: anException [ self preemptWith: [anException abandonProcess] ]

    "Private"
    preemptWith: aBlock [
        "I run the block at once. If it answers, I go back to what I was doing or waiting for."
        | before |
        self isActiveProcess ifTrue: [^aBlock value].
        before := priority.
        [self isTerminated ifTrue: [^self].
         self isSuspended ifTrue: [self interruptWith: [self suspend]].
         self suspend; interruptWith: [aBlock ensure: [terminating == true ifFalse: [self priority: before]]]]
            valueUnpreemptively.
        self runNow
    ]
    runNow [
        self priority: (Processor activePriority + 1 min: Processor highestPriority); resume.
        self isReady & (Processor activePriority = Processor highestPriority) ifTrue: [Processor yield]
    ]
    primitiveSuspend [ <primitive: 'suspend'> ]
    interruptWith: aBlock [ <primitive: 'interruptProcess' error: why> ^self primitiveFailed: why ]
    captureNewest: newest oldest: oldest [ <primitive: 'captureFrames' error: why> ^self primitiveFailed: why ]
    nextLink [ ^nextLink ]
    grants [ ^grants ]
]
