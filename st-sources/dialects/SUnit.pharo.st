"Pharo's kinds of test."

TestCase subclass: ClassTestCase [
    <comment: 'My subclasses test one class each. Pharo''s checks of that class''s comment and categories are left out.'>

    ClassTestCase class >> isAbstract [ ^self == ClassTestCase ]

    classToBeTested [ ^self subclassResponsibility ]
    targetClass [ ^self classToBeTested ]
]

TestCase subclass: ParametrizedTestCase [
    | parameters |
    <comment: 'Each of my tests runs once for each case in my class''s testParameters. Before setUp, each parameter''s
value is sent to its setter.'>

    ParametrizedTestCase class [
        isAbstract [ ^self == ParametrizedTestCase ]
        testParameters [ ^ParametrizedTestMatrix new ]
        buildSuiteFromSelectors [
            | suite |
            suite := TestSuite named: self name.
            self testParameters expandMatrix do: [:case |
                self allTestSelectors do: [:each | suite addTest: ((self selector: each) parametersToUse: case)]].
            ^suite
        ]
    ]

    parametersToUse [ ^parameters ifNil: [self class testParameters expandMatrix first] ]
    parametersToUse: associations [ parameters := associations ]
    runCase [
        self parametersToUse do: [:each |
            self perform: each key asMutator
                with: (each value isBlock ifTrue: [each value cull: self] ifFalse: [each value])].
        super runCase
    ]
    printOn: aStream [
        super printOn: aStream.
        parameters isEmptyOrNil ifFalse: [aStream space. parameters printElementsOn: aStream]
    ]
]

Object subclass: ParametrizedTestMatrix [
    | cases options |
    <comment: 'I have the cases of a ParametrizedTestCase: those that are listed, or else all combinations of options.'>

    initialize [
        cases := OrderedCollection new.
        options := OrderedCollection new
    ]
    addCase: associations [ cases add: associations asArray ]
    forSelector: selector addOptions: values [ options add: (values asArray collect: [:each | selector -> each]) ]
    expandMatrix [
        cases notEmpty ifTrue: [^cases].
        ^options inject: #(())
            into: [:all :choices | all flatCollect: [:case | choices collect: [:each | case copyWith: each]]]
    ]
]
