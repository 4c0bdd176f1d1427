TestResult subclass: TestRunner [
    | stream |
    <comment: 'I am the result of tenure --test. I tell of each failure as it happens, with its file and line, and end
with a summary however the run ends.'>

    Running := nil.

    TestRunner class [
        runFiles: paths [
            "Loads them and runs their tests. An error or an exit in the loading is a failure too."
            | runner |
            runner := self new setStream: stdout.
            ^runner summarize: [
                (runner guard: [runner load: paths] for: #loading)
                    ifNotNil: [:classes | runner runClasses: classes]]
        ]
        run: classes [ ^self run: classes on: stdout ]
        run: classes on: aStream [
            "Runs the tests of those classes that have any, and answers whether there were some and all passed."
            | runner |
            runner := self new setStream: aStream.
            ^runner summarize: [runner runClasses: classes]
        ]

        isRunning [ ^Running notNil ]
        startUp [ "A test may save an image." Running := nil ]
        shutDown: isEnding [
            "No handler of mine is there to stop an exit in another process."
            (isEnding and: [Running notNil]) ifFalse: [^self].
            Running cutShort.
            Smalltalk noteFailure: Error new
        ]
    ]

    setStream: aStream [ stream := aStream ]

    summarize: aBlock [
        | outer |
        outer := Running.
        Running := self.
        Smalltalk addToShutDownList: TestRunner; addToStartUpList: TestRunner.
        [aBlock ifCurtailed: [self cutShort]] ensure: [Running := outer].
        ^self printSummary; hasPassed
    ]
    load: paths [
        "A statement that fails, a missing dependency and a test class that is left out each count. The rest goes on."
        | loader |
        loader := ProjectLoader new includeTests; onFailureDo: [:error | Smalltalk report: error. self blame: error].
        ^[loader load: paths] on: ClassLeftOut do: [:warning |
            warning hasTests ifTrue: [self blame: warning].
            warning pass]
    ]
    runClasses: classes [
        | suite |
        suite := TestSuite new.
        (classes select: [:each | each inheritsFrom: TestCase])
            do: [:each | self guard: [each isAbstract ifFalse: [suite addTest: each suite]] for: each].
        suite runWith: self
    ]
    hasPassed [ ^super hasPassed and: [self foundTests] ]
    foundTests [ ^self runCount + self skippedCount > 0 ]
    cutShort [
        | subject |
        subject := current ifNil: [#run].
        self blame: subject; report: subject at: #() saying: 'The run ended before its time'; printSummary
    ]

    test: aTest wentWrongWith: exception [
        | text |
        aTest == #loading ifTrue: [^Smalltalk report: exception].
        text := self describe: exception by: [
            (exception isKindOf: TestFailure) ifTrue: [exception messageText] ifFalse: [exception headline]].
        self report: aTest at: (self programFramesOf: exception) saying: text
    ]
    describe: anObject by: aBlock [
        "The program's own way of describing something may be what is broken."
        ^[aBlock value asString] on: Error, TestFailure, TestSkipped, ExitRequest do: [anObject class name]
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
        place := frames at: 1 ifAbsent: [(aTest isKindOf: TestCase) ifTrue: [aTest compiledTest]].
        self endOutputOfTests.
        place ifNotNil: [stream nextPutAll: place location; nextPutAll: ': '].
        stream nextPutAll: (self describe: aTest by: [aTest displayString]); nextPutAll: ': '; nextPutAll: text; cr.
        frames size > 1 ifTrue: [frames do: [:each | stream nextPutAll: '    '; print: each; cr]]
    ]

    endOutputOfTests [ stream == stdout ifTrue: [stdout freshLine] ]

    printSummary [
        self endOutputOfTests.
        self foundTests
            ifFalse: [stream nextPutAll: 'No tests were found: no subclass of TestCase has a test method'; cr].
        skipped isEmpty ifFalse: [stream print: self skippedCount; nextPutAll: ' skipped'; cr].
        expectedDefects isEmpty
            ifFalse: [stream print: self expectedDefectCount; nextPutAll: ' failed as expected'; cr].
        stream print: self passedCount; nextPutAll: ' passed, '; print: self defects size; nextPutAll: ' failed'; cr
    ]
]
