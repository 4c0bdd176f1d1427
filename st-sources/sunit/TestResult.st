Object subclass: TestResult [
    | passed failures errors skipped expectedDefects |
    <comment: 'I run tests and keep them by outcome.
A failure is an assertion that did not hold; an error is anything else that went wrong.'>

    TestResult class >> error [ ^Error ]
    TestResult class >> failure [ ^TestFailure ]
    TestResult class >> resumableFailure [ ^ResumableTestFailure ]
    TestResult class >> skip [ ^TestSkipped ]

    initialize [
        passed := OrderedCollection new.
        failures := OrderedCollection new.
        errors := OrderedCollection new.
        skipped := OrderedCollection new.
        expectedDefects := OrderedCollection new
    ]

    passed [ ^passed ]
    failures [ ^failures ]
    errors [ ^errors ]
    skipped [ ^skipped ]
    expectedDefects [ ^expectedDefects ]
    defects [ ^errors , failures ]
    passedCount [ ^passed size ]
    failureCount [ ^failures size ]
    errorCount [ ^errors size ]
    skippedCount [ ^skipped size ]
    expectedDefectCount [ ^expectedDefects size ]
    correctCount [ ^self passedCount + self expectedDefectCount ]
    runCount [ ^self correctCount + self failureCount + self errorCount ]
    hasFailures [ ^failures notEmpty ]
    hasErrors [ ^errors notEmpty ]
    hasPassed [ ^(self hasFailures or: [self hasErrors]) not ]

    runCase: aTest [
        "The first thing to go wrong decides the outcome, whatever tearDown does after it."
        | outcome note |
        note := [:exception |
            (outcome isNil or: [outcome == skipped]) ifTrue: [outcome := self outcomeOf: aTest after: exception].
            (outcome == failures or: [outcome == errors]) ifTrue: [self test: aTest wentWrongWith: exception]].
        self run: [
            [aTest runCase] on: TestFailure, TestSkipped, Error do: [:exception |
                note value: exception.
                (exception isKindOf: ResumableTestFailure) ifTrue: [exception resume] ifFalse: [exception return]]]
            ifAbandoned: note.
        (outcome ifNil: [self outcomeOfCompleting: aTest]) add: aTest
    ]
    run: aBlock ifAbandoned: failureBlock [
        "What would end the process ends only the block, unless it comes from outside."
        | process outer |
        process := Processor activeProcess.
        outer := process failureAction.
        process failureAction: [:exception |
            (exception isKindOf: UserInterrupt) ifFalse: [^failureBlock value: exception].
            outer ifNotNil: [outer value: exception]].
        aBlock ensure: [process failureAction: outer]
    ]

    outcomeOf: aTest after: exception [
        (exception isKindOf: TestSkipped) ifTrue: [^skipped].
        aTest isExpectedFailure ifTrue: [^expectedDefects].
        ^(exception isKindOf: TestFailure) ifTrue: [failures] ifFalse: [errors]
    ]

    outcomeOfCompleting: aTest [
        aTest isExpectedFailure ifFalse: [^passed].
        self testPassedUnexpectedly: aTest.
        ^failures
    ]

    test: aTest wentWrongWith: exception [ "For subclasses. The stack has not yet been unwound." ]
    testPassedUnexpectedly: aTest [ ]

    printOn: aStream [
        aStream nextPutAll: ('{1} ran, {2} passed, {3} skipped, {4} expected failures, {5} failures, {6} errors'
            format: {self runCount. self passedCount. self skippedCount. self expectedDefectCount. self failureCount.
                self errorCount})
    ]
]
