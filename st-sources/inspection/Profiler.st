CallTree subclass: Profiler [
    <comment: 'I find out which methods the processor''s time goes to, in all processes, by sampling each millisecond.

    (Profiler spyOn: [self work]) writeFoldedStacksTo: ''work.folded'''>

    Profiler class >> spyOn: aBlock [
        "Prints the table on standard error, and answers the profile."
        ^(self profile: aBlock) report
    ]
    Profiler class >> profile: aBlock [
        | profiler |
        profiler := self new start.
        aBlock ensure: [profiler stop].
        ^profiler
    ]

    start [ <primitive: 'startProfiler'> ]
    stop [ calls := self takeCalls ]

    "Findings, in microseconds"
    totalTime [ ^calls inject: 0 into: [:sum :each | sum + each third] ]
    ownTimes [
        "By method name, without what it called."
        ^self timesBy: [:call | {call second}]
    ]
    totalTimes [ ^self timesBy: [:call | (self stackOf: call) asSet] ]

    "Printing"
    printOn: aStream [
        | whole own total names |
        (whole := self totalTime) = 0 ifTrue: [^aStream nextPutAll: 'The run was too short to sample'].
        own := self ownTimes.
        total := self totalTimes.
        names := total keys sort: [:a :b | | more |
            more := (own at: a ifAbsent: [0]) - (own at: b ifAbsent: [0]).
            more > 0 or: [more = 0 and: [(total at: a) >= (total at: b)]]].
        names := names select: [:each | 200 * (total at: each) >= whole].
        aStream << (self millisecondsIn: self totalTime) << ' ms of processor time'; nl.
        self
            printTable: #(('Own' 'ms' 'Total' 'ms' 'Method')) , ((names first: (names size min: 30)) collect: [:each |
                (self figuresFor: (own at: each ifAbsent: [0])) , (self figuresFor: (total at: each)) , {each}])
            on: aStream
    ]

    "Private"
    timesBy: aBlock [
        | times |
        times := Dictionary new.
        self busyCalls do: [:call |
            (aBlock value: call) do: [:name | times at: name put: (times at: name ifAbsent: [0]) + call third]].
        ^times
    ]
    figuresFor: time [ ^{(100 * time / self totalTime printShowingDecimalPlaces: 1) , '%'. self millisecondsIn: time} ]
    millisecondsIn: time [ ^(time / 1000) rounded asStringWithCommas ]
    takeCalls [ <primitive: 'stopProfiler'> ^calls ]
]
