Object subclass: LibraryUpgrade [
    | statements newMethods retiredVariables |
    <comment: 'I finish bringing an image from an older library up to date, once the VM has merged the classes and
methods. A library method marked <migration> runs on each instance of its class if the image''s library did not have it.
It can still read the variables that the class has lost, with instVarNamed:, but cannot yet look up keys in the hashed
collections that it finds.'>

    LibraryUpgrade class >> with: changes [ ^self new setChanges: changes ]

    setChanges: changes [
        statements := changes first.
        newMethods := changes second.
        retiredVariables := changes third
    ]

    run [
        VirtualMachine runStatements: statements.
        self migrate.
        retiredVariables pairsDo: [:class :name | class removeInstVarName: name].
        HashedCollection rehashAll
    ]

    "Private"
    migrate [
        (newMethods select: [:each | each hasPragmaNamed: #migration]) do: [:method |
            method methodClass allSubInstances do: [:each | method valueWithReceiver: each arguments: #()]]
    ]
]
