TestResult subclass: TestRunner [
    | stream |
    <comment: 'I am the result of tenure --test. I tell of each failure as it happens, with its file and line.'>

    TestRunner class >> run: classes [ ^self run: classes on: stdout ]

    TestRunner class >> run: classes on: aStream [
        "Runs the tests of those classes that have any, and answers whether all passed."
        | suite |
        suite := TestSuite new.
        (classes select: [:each | (each inheritsFrom: TestCase) and: [each isAbstract not]])
            do: [:each | suite addTest: each suite].
        ^(suite runWith: (self new setStream: aStream)) printSummary; hasPassed
    ]

    setStream: aStream [ stream := aStream ]

    test: aTest wentWrongWith: exception [
        self report: aTest at: (self programFramesOf: exception)
            saying: ((exception isKindOf: TestFailure) ifTrue: [exception messageText] ifFalse: [exception headline])
    ]

    testPassedUnexpectedly: aTest [ self report: aTest at: #() saying: 'Passed, but is marked as an expected failure' ]

    programFramesOf: exception [
        "The innermost few, from where it was signaled back to the test, less the library's."
        | frames context |
        frames := OrderedCollection new.
        context := exception signalerContext.
        [context isNil or: [context receiver == self or: [frames size = 10]]] whileFalse: [
            context method isLibrary ifFalse: [frames add: context].
            context := context sender].
        ^frames
    ]

    report: aTest at: frames saying: text [
        | place |
        place := frames isEmpty ifTrue: [aTest compiledTest] ifFalse: [frames first].
        self endOutputOfTests.
        place ifNotNil: [stream nextPutAll: place location; nextPutAll: ': '].
        stream print: aTest; nextPutAll: ': '; nextPutAll: text asString; cr.
        frames size > 1 ifTrue: [frames do: [:each | stream nextPutAll: '    '; print: each; cr]]
    ]

    endOutputOfTests [ stream == stdout ifTrue: [stdout freshLine] ]

    printSummary [
        self endOutputOfTests.
        skipped isEmpty ifFalse: [stream print: self skippedCount; nextPutAll: ' skipped'; cr].
        expectedDefects isEmpty
            ifFalse: [stream print: self expectedDefectCount; nextPutAll: ' failed as expected'; cr].
        stream print: self passedCount; nextPutAll: ' passed, '; print: self defects size; nextPutAll: ' failed'; cr
    ]
]
