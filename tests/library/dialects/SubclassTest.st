OrderedDictionary subclass: Renamed [
    at: key ifAbsent: aBlock [ ^(dictionary at: key ifAbsent: [^aBlock value]) * 10 ]
    rename: keys [
        dictionary := self dictionaryClass newFromKeys: keys andValues: self values.
        orderedKeys := keys reversed
    ]
    keysInABlock [ ^[orderedKeys] value ]
]

ReadStream subclass: Cycle [
    next [
        ptr > endPtr ifTrue: [ptr := 1].
        ptr := ptr + 1.
        ^collection at: ptr - 1
    ]
]

nil subclass: Bare [
    class [ <primitive: 111> ]
    same: other [ <primitive: 110> ]
]

Array subclass: Doubles [ ]

ParametrizedTestCase subclass: Grid [
    | x y |
    Grid class >> isAbstract [ "Only SubclassTest runs me." ^true ]
    Grid class >> testParameters [
        ^ParametrizedTestMatrix new forSelector: #x addOptions: #(1 2); forSelector: #y addOptions: {3. [4]}
    ]

    x: aNumber [ x := aNumber ]
    y: aNumber [ y := aNumber ]
    testProduct [ self deny: x * y equals: 8 ]
]

TestCase subclass: SubclassTest [
    <comment: 'Subclasses of library classes can count on some of what those have in other dialects.'>

    testAnOrderedDictionaryHasPharosVariables [
        | entries |
        entries := Renamed new at: #a put: 1; at: #b put: 2; yourself.
        entries rename: #(x y).
        self assert: {entries keysInABlock. entries values. entries at: #x} equals: #((y x) (2 1) 10)
    ]
    testAStreamHasGnusVariables [
        | cycle |
        cycle := Cycle on: #(1 2).
        self assert: {cycle next. cycle next. cycle next} equals: #(1 2 1)
    ]
    testOtherUndeclaredVariablesAreStillErrors [
        self should: [Compiler new receiver: Renamed new; evaluate: 'absent := 1'] raise: UndefinedVariable
            whoseDescriptionIncludes: 'not declared'
    ]
    testARootClassCanUseTheClassicPrimitives [
        | bare |
        bare := Bare basicNew.
        self assert: {bare class. bare same: bare. bare same: 1} equals: {Bare. true. false}
    ]
    testAShapeForFloats [
        Doubles shape: #double.
        self assert: ((Doubles new: 2) at: 1 put: 1 / 4; yourself) asSet equals: #(0.25 0.0) asSet
    ]
    testEachCombinationOfParametersRuns [
        | result |
        result := Grid buildSuiteFromSelectors run.
        self assert: {result passedCount. result failures collect: #printString as: Array}
            equals: #(3 ('Grid>>#testProduct #x->2 #y->[4]'))
    ]
]
