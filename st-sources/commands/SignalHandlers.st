Object subclass: SignalHandlers [
    <comment: 'I run the program''s blocks for signals. While there are any, a process of mine waits for their
numbers.'>

    Blocks := nil.
    Listener := nil.

    SignalHandlers class [
        at: number put: aBlock [
            Blocks ifNil: [Blocks := Dictionary new. Smalltalk addToStartUpList: self].
            [Listener ifNil: [self listen]. self catch: number. Blocks at: number put: aBlock]
                ifCurtailed: [self remove: number]
        ]
        remove: number [
            Blocks ifNil: [^self].
            self release: number.
            Blocks removeKey: number ifAbsent: [].
            Blocks isEmpty ifTrue: [self stopListening]
        ]
        atAll: names put: aBlock during: otherBlock [
            "Only for those that have no handler, and only the first time that one comes."
            | numbers undo |
            numbers := (names collect: [:each | Posix numberOfSignal: each])
                reject: [:each | Blocks notNil and: [Blocks includesKey: each]].
            undo := [numbers do: [:each | self remove: each]. numbers := #()].
            ^[[numbers do: [:each | self at: each put: [undo value. aBlock value]]] on: Error do: [].
              otherBlock value] ensure: undo
        ]
        startUp [
            self stopListening.
            Blocks keysAndValuesDo: [:number :block | self at: number put: block]
        ]

        "Private"
        listen [
            | pipe |
            pipe := (FileStream on: self openPipe name: 'the pipe of signals' mode: 'r') binary.
            Listener := [pipe closeAfter: [:numbers | numbers do: [:each | self run: each]]]
                forkAt: Processor highIOPriority named: 'signals'
        ]
        stopListening [
            Listener ifNotNil: [Listener terminate].
            Listener := nil
        ]
        run: number [
            Blocks at: number ifPresent: [:block |
                [block cull: number] forkAt: Processor userInterruptPriority named: 'a signal handler']
        ]
        openPipe [ <primitive: 'signalPipe' error: why> ^self refuse: why ]
        catch: number [ <primitive: 'signalCatch' error: why> ^self refuse: why ]
        release: number [ <primitive: 'signalRelease'> ]
        refuse: why [
            why == #unavailable ifTrue: [^self error: 'Signals belong to the main program of the tenure command'].
            why == #EINVAL ifTrue: [^InvalidArgument signal: 'A program cannot handle that signal'].
            ^Posix cannot: 'handle' on: 'a signal' because: why
        ]
    ]
]
