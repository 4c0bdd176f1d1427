Object subclass: Console [
    | state speakers turn reserver reservedUntil |
    <comment: 'I am where a person types and reads, while other processes run. One process at a time has my floor: the
first of my speakers, which are debuggers, or a REPL when there are none. What a speaker prints comes to me.

A subclass shows a prompt, waits for input, and says what that was.'>

    Console class [
        current [ "The one that the active process converses through, or nil." ^self of: Processor activeProcess ]
        of: aProcess [ ^aProcess localAt: Console ifAbsent: [nil] ]
        available [
            "Where a debugger should open. Nil if no one could see it."
            ^(self current ifNil: [RemoteConsole newest ifNil: [Terminal inForeground]])
                ifNotNil: [:console | console canConverse ifTrue: [console]]
        ]
    ]

    initialize [
        speakers := #().
        turn := Semaphore new
    ]

    state [ ^state ifNil: [state := ReplState new] ]
    useDuring: aBlock [
        | outer |
        outer := Console current.
        StandardStream heedConsoles.
        Processor activeProcess localAt: Console put: self.
        ^aBlock ensure: [Processor activeProcess localAt: Console put: outer]
    ]

    "Reading"
    readLine: prompt completingWith: aBlock [
        "Nil at the end of input. The priority keeps a busy process from holding up the keys."
        [[[self awaitFloor; startLine.
           self isOpen ifFalse: [^nil].
           self prompt: prompt; awaitInput.
           (self hasFloor ifTrue: [self readKey]) ifNotNil: [:news |
               news == true ifFalse: [^news isString ifTrue: [news]].
               self completeWith: aBlock]] repeat] valueAt: Processor lowIOPriority]
            ifCurtailed: [self hasFloor ifTrue: [self abandonLine]]
    ]
    confirm: question atEnd: aBoolean [
        "Enter means no. The Boolean stands for the end of input."
        ^((self readLine: question , ' [y/N] ' completingWith: [:text | ]) ifNil: [^aBoolean])
            matchesRegexIgnoringCase: '\s*y(es)?\s*'
    ]

    "Writing"
    write: text in: colour on: aStream [
        "The colour is an ANSI attribute."
        (self hasColourOn: aStream)
            ifTrue: [aStream << Character escape << '[' << colour << 'm' << text << Character escape << '[0m']
            ifFalse: [aStream << text]
    ]
    sayError: text [ self write: text in: 31 on: stderr. stderr nl ]
    sayAside: text [ self sayAside: text on: stdout ]
    sayAside: text on: aStream [ self write: text in: 2 on: aStream. aStream nl ]
    sayHeading: text [ self write: text in: 1 on: stdout. stdout nl ]
    sayInColumns: words [
        | column rows |
        words isEmpty ifTrue: [^self].
        column := (words max: #size) + 2.
        rows := (words size / (self width - 2 // column max: 1)) ceiling.
        1 to: rows do: [:row |
            stdout << '  ' << ('' join: ((row to: words size by: rows) collect: [:index |
                (words at: index) asString padRightTo: column])) trimRight; nl]
    ]

    "The floor"
    speaker [ ^speakers at: 1 ifAbsent: [nil] ]
    isSpeaker: aProcess [ ^speakers identityIncludes: aProcess ]
    speakAtOnce: isUrgent during: aBlock [
        "Otherwise after those that are waiting."
        ^[self addSpeaker: Processor activeProcess atOnce: isUrgent; awaitFloor; abandonLine. aBlock value]
            ensure: [self removeSpeaker: Processor activeProcess]
    ]
    giveFloorTo: aSpeaker [ self addSpeaker: aSpeaker atOnce: true; removeLast: aSpeaker ]
    reserveFloor [
        "For a process that is taking a step, and will most likely be back in a moment."
        reserver := Processor activeProcess.
        reservedUntil := Processor deadlineAfter: 300 milliSeconds
    ]
    hasFloor [
        (speakers isEmpty or: [speakers first isActiveProcess]) ifFalse: [^false].
        ^reserver isNil
            or: [reserver isActiveProcess or: [reserver isTerminated or: [Processor hasReached: reservedUntil]]]
    ]
    awaitFloor [ [self hasFloor] whileFalse: [turn waitTimeoutMilliseconds: 100] ]

    "Private"
    addSpeaker: aProcess atOnce: isUrgent [
        <atomic>
        (isUrgent or: [self isSpeaker: aProcess]) ifFalse: [^speakers := speakers copyWith: aProcess].
        speakers := {aProcess} , speakers.
        reserver := nil
    ]
    removeSpeaker: aProcess [ <atomic> self removeSpeakerAt: (speakers identityIndexOf: aProcess) ]
    removeLast: aProcess [ <atomic> self removeSpeakerAt: (speakers findLast: [:each | each == aProcess]) ]
    removeSpeakerAt: index [
        speakers := speakers copyReplaceFrom: index to: index with: #().
        turn signalAll
    ]
]
