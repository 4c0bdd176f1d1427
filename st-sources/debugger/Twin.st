Object subclass: Twin [
    | original steps promises |
    <comment: 'I am what is known of the private copy of a method that one frame runs. It has the breakpoints of its
original, and breaks of its own: where a Stepper wants them, and where a temporary that the user has assigned too early
comes to exist.'>

    "By the copies, which are the only ones to keep them alive."
    All := nil.

    Twin class [
        of: aMethod [ "Nil unless it is a twin." ^All ifNotNil: [All at: aMethod ifAbsent: [nil]] ]
        note: aMethod of: original [
            All ifNil: [Smalltalk addToStartUpList: self. All := WeakIdentityKeyDictionary new].
            (All at: aMethod put: (self new setOriginal: original)) update: aMethod
        ]
        updateAllOf: original [
            All ifNotNil: [All keys do: [:each |
                (All at: each) original == original ifTrue: [(All at: each) update: each]]]
        ]

        "Private"
        startUp [ All := nil ]
    ]

    setOriginal: code [
        original := code.
        steps := #().
        promises := IdentityDictionary new
    ]

    original [ ^original ]
    stepAt: indices in: aMethod [
        steps := indices asArray.
        self update: aMethod
    ]
    promised: aLocal [ ^promises at: aLocal ifAbsent: [nil] ]
    promise: aLocal value: anObject in: aMethod [
        promises at: aLocal put: anObject.
        self update: aMethod
    ]
    keepPromisesIn: aFrame [
        "The program has the last word on one that starts with an assignment."
        (promises keys select: [:each | each firstIndex = aFrame index]) do: [:local | | value |
            value := promises removeKey: local.
            ((aFrame map startsAsNil: local) and: [aFrame has: local])
                ifTrue: [(FrameVariable new setFrame: aFrame local: local) value: value]]
    ]
    update: aMethod [
        aMethod breakAt: steps , (promises keys asArray collect: #firstIndex) , (Breakpoint indicesIn: original)
    ]
]
