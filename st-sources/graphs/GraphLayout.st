Object subclass: GraphLayout [
    | instanceClass kind names indexes number isOutdated wantsPostLoad hashesPlainly |
    <comment: 'I say how the instances of one class stand in a graph: the kind of their elements, and which of their
variables come before those. Each name has its index in the class as it is now, or nil if the class has lost it.'>

    Kinds := #(slots bits sequence set dictionary).

    GraphLayout class [
        "Private"
        of: aClass [ ^self new setClass: aClass ]
    ]

    "Private"
    setClass: aClass [
        | all transient |
        instanceClass := aClass.
        kind := aClass graphKind.
        all := aClass allInstVarNames.
        transient := (aClass withAllSuperclasses flatCollect: [:each | each transientVariables]) collect: #asSymbol.
        indexes := (1 to: all size) reject: [:each | transient includes: (all at: each)].
        names := all atAll: indexes.
        isOutdated := false.
        wantsPostLoad := (aClass lookupSelector: #postLoad) ~~ (Object >> #postLoad).
        hashesPlainly := names isEmpty and: [aClass isLibrary]
    ]
    adoptNames: savedNames [
        "A subclass may repeat a name, so each of mine is matched once."
        | unmatched |
        savedNames = names ifTrue: [^self].
        unmatched := names copy.
        indexes := savedNames collect: [:name | | found |
            (found := unmatched indexOf: name) = 0 ifFalse: [unmatched at: found put: nil. indexes at: found]].
        isOutdated := (indexes includes: nil) or: [savedNames size < names size].
        names := savedNames
    ]

    instanceClass [ ^instanceClass ]
    kind [ ^kind ]
    kindNumber [ ^(Kinds indexOf: kind) - 1 ]
    names [ ^names ]
    indexes [ ^indexes ]
    isOutdated [ ^isOutdated ]
    wantsPostLoad [ ^wantsPostLoad ]
    hashesPlainly [ "Whether only its keys have a say in that." ^hashesPlainly ]
    number [ ^number ]
    number: anInteger [ number := anInteger ]
]
