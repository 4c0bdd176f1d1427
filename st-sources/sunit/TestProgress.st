Object subclass: TestProgress [
    | screen line total count isMidLine |
    <comment: 'I keep a line at the foot of a terminal that says which test is running. What the tests print goes above
it.'>

    TestProgress class >> of: testCount [
        "Nil unless standard output is a terminal."
        ^(stdout isTerminal and: [(Smalltalk getenv: 'TERM') ~= 'dumb']) ifTrue: [self new setTotal: testCount]
    ]

    setTotal: anInteger [
        total := anInteger.
        count := 0.
        screen := StandardStream on: 1 name: 'stdout' mode: 'w'.
        stdout freshLine.
        isMidLine := false.
        {stdout. stderr} do: [:each | each isTerminal ifTrue: [each writeThrough: (TerminalBuffer new terminal: self)]]
    ]

    show: testName failed: failures [
        count := count + 1.
        line := (failures > 0 ifTrue: ['[{1}/{2}, {4} failed] {3}'] ifFalse: ['[{1}/{2}] {3}'])
            format: {count. total. testName. failures}.
        self draw: line
    ]
    finish [
        self draw: ''.
        line := nil
    ]

    "For a TerminalBuffer"
    aboveLineDo: aBlock endsLine: endsLine [
        self draw: ''.
        aBlock value.
        isMidLine := endsLine not.
        self draw: line
    ]

    "Private"
    draw: text [
        "With wrapping off, so that a narrow window cuts it short."
        (isMidLine or: [line isNil]) ifTrue: [^self].
        screen << Character cr << ('{1}[K{1}[?7l{2}{1}[?7h' format: {Character escape asString. text}); flush
    ]
]
