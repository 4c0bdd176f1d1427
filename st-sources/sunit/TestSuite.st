Object subclass: TestSuite [
    | name tests |
    <comment: 'I run tests and other suites together, and release their resources at the end.'>

    TestSuite class >> named: aString [ ^self new name: aString ]

    initialize [ tests := OrderedCollection new ]
    name [ ^name ]
    name: aString [ name := aString ]
    tests [ ^tests ]
    addTest: aTest [ ^tests add: aTest ]
    addTests: aCollection [ ^tests addAll: aCollection ]
    resources [ ^tests inject: Set new into: [:all :each | all addAll: each resources; yourself] ]

    run [ ^self runWith: TestResult new ]
    run: aResult [ tests do: [:each | each run: aResult] ]

    runWith: aResult [
        [self run: aResult] ensure: [TestResource resetResources: self resources].
        ^aResult
    ]
]
