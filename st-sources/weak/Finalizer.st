Ephemeron subclass: Finalizer [
    <shape: #ephemeron>
    <comment: 'I stand for an object that wants to know when it dies. My value is an Array of actions, one for each
registration: a block, or #finalize.

My class keeps us all alive, and runs whatever the collector has queued for mourning.'>
    Registry := nil.
    Task := nil.

    Finalizer class >> priority [ ^Processor userInterruptPriority ]

    "Registering"

    Finalizer class >> add: action for: anObject [
        "One that has fired is past adding to."
        self withRegistry: [| finalizer |
            finalizer := Registry at: anObject ifAbsent: [].
            finalizer isEphemeron
                ifTrue: [finalizer value: (finalizer value copyWith: action)]
                ifFalse: [Registry at: anObject put: (self key: anObject value: {action})]]
    ]
    Finalizer class >> remove: action for: anObject [
        Registry ifNil: [^self].
        self withRegistry: [
            (Registry at: anObject ifAbsent: []) ifNotNil: [:finalizer |
                finalizer value: (finalizer value copyWithout: action).
                finalizer value isEmpty ifTrue: [Registry removeKey: anObject]]]
    ]
    Finalizer class >> withRegistry: aBlock [
        <atomic>
        Registry ifNil: [Registry := FinalizerRegistry new].
        aBlock value
    ]

    "Mourning"

    Finalizer class >> task [
        ^Task ifNil: [Task := BackgroundTask named: 'a finalizer' priority: self priority do: [self mournAll]]
    ]
    Finalizer class >> mournersWaiting [ self task schedule ]
    Finalizer class >> mournAll [
        [| next | [(next := self nextMourner) isNil] whileFalse: [self tell: next first ofLossAt: next last]]
            ifCurtailed: [self mournersWaiting]
    ]
    Finalizer class >> nextMourner [ <primitive: 'nextMourner'> ]
    Finalizer class >> tell: anObject ofLossAt: index [
        self task guard: [index = 0 ifTrue: [anObject mourn] ifFalse: [anObject elementExpired: index]]
    ]

    mourn [
        self class withRegistry: [(Registry at: key ifAbsent: []) == self ifTrue: [Registry removeKey: key]].
        value do: [:action | Task guard: [action cull: key]]
    ]
]
