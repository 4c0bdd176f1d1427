ReplCommands extend [
    census: filter [
        <command: 'census [CLASS]' help: 'count live objects by class; also for a category, or for "mine"'>
        self say: (self narrow: self monitor sample to: filter)
    ]
    growth: filter [
        <command: 'growth [CLASS]' help: 'take a census, and show what has changed since the last'>
        | earlier |
        self monitor samples isEmpty ifTrue: [self refuse: 'Take a :census first'].
        earlier := self monitor samples last.
        self say: (self narrow: self monitor sample - earlier to: filter).
        self monitor growingClasses ifNotEmpty: [:classes | self list: (classes collect: #name) as: 'Growing steadily']
    ]
    path: code [
        <command: 'path CODE' help: 'show what keeps an object alive'>
        self say: ((HeapPath to: (self valueOf: code)) ifNil: ['Nothing holds it'])
    ]
    referrers: code [
        <command: 'referrers CODE' help: 'list what refers to an object'>
        self say: (Referrers of: (self valueOf: code))
    ]
    retained: code [
        <command: 'retained [CODE]' help: 'count what would die with an object, or list the largest retainers'>
        self say: (code isEmpty
            ifTrue: [ObjectMemory largestRetainers]
            ifFalse: [self narrow: (HeapCensus retainedBy: (self valueOf: code)) to: ''])
    ]
    holders: name [
        <command: 'holders CLASS' help: 'group a class''s instances by what holds them'>
        self say: (self behaviorNamed: name) instancesByPath
    ]
    sites: name [
        <command: 'sites [CLASS]' help: 'show which lines make objects; the first use starts to sample them'>
        ObjectMemory isSamplingAllocations ifFalse: [
            ObjectMemory sampleAllocations.
            ^self say: 'Allocations are sampled from now on. Run some code, and ask again'].
        self say: (name isEmpty
            ifTrue: [ObjectMemory allocationSites]
            ifFalse: [(self behaviorNamed: name) allocationSites])
    ]
    report: path [
        <command: 'report FILE' help: 'write a web page about the heap'>
        | report |
        (#('html' 'htm') includes: (self fileNamed: path) extension asLowercase)
            ifFalse: [self refuse: 'The report''s name must end in .html'].
        report := HeapReport new.
        self monitor firstSample ifNotNil: [:census | report since: census].
        report writeTo: (self fileNamed: path)
    ]
    profile: code [
        <command: 'profile CODE' help: 'run the code, and show its time by method'>
        self say: (Profiler profile: (self blockFor: code))
    ]

    "Private"
    monitor [ ^state monitor ]
    say: anObject [
        terminal startLine.
        stdout << anObject displayString; nl
    ]
    narrow: census to: filter [
        filter isEmpty ifTrue: [^census select: (self largestIn: census)].
        filter = 'mine' ifTrue: [^census userClasses].
        (Smalltalk allClasses anySatisfy: [:each | each category = filter asSymbol])
            ifTrue: [^census inCategory: filter].
        ^census forClass: (self behaviorNamed: filter)
    ]
    largestIn: census [
        | largest |
        largest := (census tallies sorted: [:a :b | a bytes abs >= b bytes abs]) first: (census tallies size min: 25).
        ^[:each | largest identityIncludes: each]
    ]
]
