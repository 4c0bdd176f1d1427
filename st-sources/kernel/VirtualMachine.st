Object subclass: VirtualMachine [
    <comment: 'I am where the VM and the library meet. It sends me what it cannot settle alone, in the process that is
running, and I hold the primitives that work on frames. A mark is a number that names a frame.'>

    VirtualMachine class [
        "Sent by the VM"
        launch [ Launcher launch ]
        resume: libraryChangesOrNil [ Snapshot resume: libraryChangesOrNil ]
        runStatements: methods [
            methods do: [:each | each valueWithReceiver: (each methodClass ifNotNil: #instanceSide) arguments: #()]
        ]
        start: aBlock [ aBlock value ]
        notBoolean: anObject [ self refuse: (NonBooleanReceiver new object: anObject) ]
        cannotReturn: anObject [ self refuse: BlockCannotReturn new ]
        readUndefined: name in: method [ ^method pooledValueOf: name ifAbsent: [UndefinedVariable signalFor: name] ]
        cannotAssign: name in: method [ self refuse: (UndefinedVariable forAssigning: name in: method) ]
        nobodyUnderstands: aMessage [
            ^MessageNotUnderstood new message: aMessage; signal: 'Not understood: ' , aMessage selector
        ]
        unwind: aBlock thenReturn: result from: mark [
            "An unwind block can overrule a return, but not the end of its process: I stand guard below it."
            aBlock == self ifTrue: [self return: nil from: 0].
            mark = 0 ifTrue: [[aBlock value] ifCurtailed: self] ifFalse: [aBlock value].
            self return: result from: mark
        ]
        stackOverflow [ self refuse: StackOverflow new ]
        stackExhausted [ (StackOverflow new messageText: 'The stack overflowed again in a handler') abandonProcess ]
        memoryExhausted [ (OutOfMemory new messageText: 'Memory ran out again in a handler') abandonProcess ]
        lowSpace [ ObjectMemory lowSpace ]
        mournersWaiting [ Finalizer mournersWaiting ]
        scavenged [ ObjectMemory scavenged ]
        heapGrown [ ObjectMemory heapHasGrown ]
        interrupted [ UserInterrupt new deliver ]
        terminated [ TerminationRequest new deliver ]
        deadlock [ self refuse: Deadlock new ]

        refuse: anError [
            "The instruction that the VM stopped at cannot go on, whatever a handler says."
            anError signal.
            anError abandonProcess
        ]

        "Frames"
        handlerBelow: markOrNil [ <primitive: 'handlerBelow'> ]
        argument: index of: mark [ <primitive: 'argumentOfFrame'> ^nil ]
        return: result from: mark [
            "Runs the unwind blocks on the way. Zero ends the process; an on:do: frame's mark, negated, retries it."
            <primitive: 'returnFromFrame' error: why>
            ^self primitiveFailed: why
        ]

        redirect: these to: those bothWays: bothWays keepingHash: keepsHash [
            | why |
            ({Smalltalk. Processor} anySatisfy: [:each |
                (these identityIncludes: each) or: [bothWays & those isArray and: [those identityIncludes: each]]])
                ifTrue: [^self error: 'become: refuses Smalltalk and Processor, without which nothing runs'].
            why := these redirectTo: those bothWays: bothWays keepingHash: keepsHash.
            why == #protected ifTrue: [
                ^self error: 'become: refuses numbers, characters, literals, classes, methods, blocks and processes'].
            why ifNotNil: [self error: 'become: needs two Arrays of one size, with no object in them twice']
        ]
    ]
]
