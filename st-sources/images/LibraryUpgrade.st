Object subclass: LibraryUpgrade [
    | statements newMethods retiredVariables retiredMethods collisions format |
    <comment: 'I finish bringing an image from an older library up to date, once the VM has merged the classes and
methods. A library method marked <migration> runs on each instance of its class if the image''s library did not have it.
It can still read the variables that the class has lost, with instVarNamed:, but cannot yet look up keys in the hashed
collections that it finds.'>

    LibraryUpgrade class >> with: changes [ ^self new setChanges: changes ]

    setChanges: changes [
        statements := changes first.
        newMethods := changes second.
        retiredVariables := changes third.
        retiredMethods := changes fourth.
        collisions := changes fifth.
        format := changes sixth
    ]

    run [
        | running |
        running := Process allInstances reject: [:each | each isTerminated or: [each isActiveProcess]].
        VirtualMachine runStatements: statements.
        RetiredMethods addAll: retiredMethods.
        self migrate.
        format = 1 ifTrue: [FirstReleaseUpgrade new rebuild: running].
        self dropUnusedVariables.
        HashedCollection rehashAll.
        self forgetLostHooks; reportCollisions
    ]

    "Private"
    dropUnusedVariables [
        "One that an old frame mentions has to stay."
        | contexts |
        contexts := (Process allInstances , Coroutine allInstances flatCollect: [:each | each contexts])
            select: [:each | each method isRetired].
        retiredVariables pairsDo: [:class :name |
            (contexts anySatisfy: [:each | each methodClass == class and: [each method hasLiteral: name]])
                ifFalse: [class removeInstVarName: name]]
    ]
    forgetLostHooks [
        "A class that the library no longer has stays, but has no more work to do."
        Smalltalk forgetHooks: [:class |
            class isClass and: [class class methods notEmpty and: [class class methods allSatisfy: #isRetired]]]
    ]
    reportCollisions [
        collisions do: [:each |
            Smalltalk diagnostics << 'tenure: the library now has a #' << each selector
                << ' too. Your code keeps your ' << each printString << ', and the library uses its own.'; nl]
    ]
    migrate [
        (newMethods select: [:each | each hasPragmaNamed: #migration]) do: [:method |
            method methodClass allSubInstances do: [:each | method valueWithReceiver: each arguments: #()]]
    ]
]
