"What Pharo, Squeak and Cuis have added to SUnit."

TestAsserter extend [
    failWith: text [ ^self fail: text ]
    assertIsNil: anObject [ self assert: anObject identicalTo: nil ]
    assertIsNotNil: anObject [ self deny: anObject identicalTo: nil ]
    assert: anObject isKindOf: aClass [
        self check: (anObject isKindOf: aClass) got: anObject expected: 'a kind of ' like: aClass
    ]
    assert: actual isNotCloseTo: other [ self deny: actual closeTo: other ]
    assert: actual isCloseTo: expected withinPrecision: precision [
        self assert: actual closeTo: expected precision: precision
    ]
    deny: aCollection includes: element [ self denyCollection: aCollection includesAny: {element} ]
    denyCollection: actual includesAny: others [
        self check: (actual includesAny: others) not got: actual expected: 'none of ' like: others
    ]
    denyCollection: actual includesAll: others [
        self check: (actual includesAll: others) not got: actual expected: 'less than all of ' like: others
    ]
    denyCollection: actual hasSameElements: others [
        self check: actual asSet ~= others asSet got: actual expected: 'other elements than ' like: others
    ]

    assert: action changes: valueBlock [
        | before |
        before := valueBlock value.
        action value.
        self deny: valueBlock value equals: before
    ]
    assert: action changes: valueBlock from: before to: after [
        self assert: valueBlock value equals: before.
        action value.
        self assert: valueBlock value equals: after
    ]
    assert: action changes: valueBlock by: difference [
        valueBlock value in: [:before | self assert: action changes: valueBlock from: before to: before + difference]
    ]
    assert: action doesNotChange: valueBlock [
        valueBlock value in: [:before | self assert: action changes: valueBlock from: before to: before]
    ]

    should: aBlock raise: exceptions whoseDescriptionIncludes: part [
        self should: aBlock raise: exceptions whoseDescriptionIncludes: part description: 'Expected to be told ' , part
    ]
    executeShould: aBlock inScopeOf: exceptions [ ^(self exceptionFrom: aBlock among: exceptions) notNil ]
]

TestCase extend [
    TestCase class >> defaultTimeLimit [ "It holds only where it is overridden." ^10 seconds ]
    defaultTimeLimit [ ^self class defaultTimeLimit ]
    skipOnPharoCITestingEnvironment [ "This is not Pharo's own build." ]
]

TestCase subclass: ClassTestCase [
    <comment: 'My subclasses test one class each. Pharo''s checks of its comment and categories are left out.'>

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
