"What a Worker's copy of the program lets go of."

SystemDictionary extend [
    "Private"
    startUpAsWorker [
        "Of those that shut down, only the ones that flush and close what the Worker itself opens. The first is last."
        startUpList := startUpList select: [:each | each isClass and: [each isLibrary]].
        shutDownList := {WorkerInbox}
            , (shutDownList select: [:each | {OpenResources. StandardStream. CLibrary} identityIncludes: each]).
        self startUpClasses
    ]
]

StandardStream extend [
    "Private"
    isBroken [ ^broken == true ]
    leaveToParent [
        descriptor := input := nil.
        mode := ''
    ]
    shareByLines [
        "So that lines from several threads do not mix."
        output := LineOutputBuffer new file: self
    ]
]

Finalizer class extend [
    "Private"
    forgetParent [
        Registry := Task := nil.
        [self nextMourner isNil] whileFalse
    ]
]

ObjectMemory class extend [
    "Private"
    forgetParent [ IsMakingSpace := IdleTask := ScavengeTask := ScavengeWatchers := nil ]
]

SignalHandlers class extend [
    "Private"
    forgetParent [
        Smalltalk removeFromStartUpList: self.
        Blocks := Listener := nil
    ]
]

Future class extend [
    "Private"
    forgetParent [ Unheard := Unheard ifNotNil: [WeakSet new] ]
]

Random class extend [
    "Private"
    forgetParent [ self shutDown ]
]
