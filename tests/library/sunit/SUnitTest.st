TestCase subclass: SampleCase [
    <comment: 'I have a method for each way that a test can end. None is named as a test, so only SUnitTest runs them.'>

    Log := OrderedCollection new.

    SampleCase class >> log [ ^Log ]
    SampleCase class >> resources [ ^{SampleResource} ]

    setUp [ Log add: #setUp ]
    tearDown [ Log add: #tearDown ]
    expectedFailures [ ^#(passesUnexpectedly) ]

    passes [ self assert: true ]
    fails [ self assert: 1 + 1 equals: 3 ]
    failsInsideHandler [ [self assert: nil] on: Error do: [:error | ] ]
    failsTwice [ 2 timesRepeat: [self assert: false description: 'again' resumable: true] ]
    raises [ 1 / 0 ]
    skips [ self skip. self fail ]
    failsAsExpected [ <expectedFailure> self fail ]
    passesUnexpectedly [ self passes ]
]

TestResource subclass: SampleResource [
    setUp [ SampleCase log add: #open ]
    tearDown [ SampleCase log add: #close ]
]

TestResource subclass: BrokenResource [
    setUp [ self error: 'no disk' ]
]

TestCase subclass: AbstractSampleTest [
    AbstractSampleTest class >> isAbstract [ ^self == AbstractSampleTest ]

    testInherited [ self deny: self class isAbstract ]
]

AbstractSampleTest subclass: ConcreteSampleTest [
    testOwn [ self assert: self selector equals: #testOwn ]
    testWith: argument [ self fail ]
]

TestCase subclass: SUnitTest [
    setUp [ SampleCase log removeAll ]

    suiteOf: selectors [ ^TestSuite new addTests: (selectors collect: [:each | SampleCase selector: each]); yourself ]

    reportOf: selectors [
        ^(String streamContents: [:stream |
            ((self suiteOf: selectors) runWith: (TestRunner new setStream: stream)) printSummary]) lines
    ]

    testOutcomes [
        | result |
        result := (self suiteOf: #(passes fails failsInsideHandler failsTwice raises skips failsAsExpected
            passesUnexpectedly)) run.
        self assert: ({result passed. result failures. result errors. result skipped. result expectedDefects}
                collect: [:tests | tests asArray collect: #selector])
            equals: #((passes) (fails failsInsideHandler failsTwice passesUnexpectedly) (raises) (skips)
                (failsAsExpected)).
        self deny: result hasPassed
    ]

    testResourcesSurroundTheRunAndTearDownAlwaysRuns [
        (self suiteOf: #(fails raises)) run.
        self assert: SampleCase log asArray equals: #(open setUp tearDown setUp tearDown close)
    ]

    testBrokenResourceSaysWhy [
        [self should: [BrokenResource current] raise: TestFailure whoseDescriptionIncludes: 'no disk'
            description: 'the cause']
            ensure: [BrokenResource reset]
    ]

    testInheritance [
        self assert: ConcreteSampleTest allTestSelectors equals: #(testInherited testOwn).
        self assert: AbstractSampleTest suite run passedCount equals: 2
    ]

    testReportNamesFileAndLine [
        | lines |
        lines := self reportOf: #(passes fails skips).
        self assert: lines first equals: (SampleCase >> #fails) location , ': SampleCase>>#fails: Expected 3 but got 2'.
        self assert: (lines first includesSubstring: 'SUnitTest.st:14: ').
        self assert: lines allButFirst asArray equals: #('1 skipped' '1 passed, 1 failed')
    ]

    testResumableFailuresAreAllReported [
        self assert: ((self reportOf: #(failsTwice)) count: [:each | each endsWith: 'again']) equals: 2
    ]

    testRunnerAnswersWhetherAllPassed [
        | stream |
        stream := WriteStream on: String new.
        self assert: (TestRunner run: {Object. AbstractSampleTest. ConcreteSampleTest} on: stream).
        self assert: stream contents lines asArray equals: #('2 passed, 0 failed')
    ]

    testAssertionsThatMustFail [
        {[self deny: nil]. [self deny: 1 equals: 1.0]. [self assert: 'a' copy identicalTo: 'a' copy].
            [self assert: 1.0 closeTo: 1.1].
         [self assertEmpty: #(1)]. [self should: [1] raise: Error]. [self shouldnt: [1 / 0] raise: ZeroDivide].
         [self assertCollection: #(1 2) hasSameElements: #(1)]}
            do: [:each | self should: each raise: TestFailure]
    ]
]
