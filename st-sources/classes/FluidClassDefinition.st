ClassDefinition subclass: FluidClassDefinition [
    <comment: 'I define a class as Pharo writes it: Object << #Account slots: {#balance}; package: ''Bank''.
The class is made by package:, which comes last, or by install.'>

    slots: names [ self variables: names ]
    sharedVariables: names [ self shared: names ]
    sharedPools: classes [
        self pools: (classes collect: [:each | each isString ifTrue: [each] ifFalse: [each globalName]])
    ]
    tag: aString [ "Tags only group the classes of a package in a browser." ]
    package: aString [ self category: aString; define ]
    install [ ^self define ]
]
