Object subclass: BaselineSpec [
    | whole entries current imports attributes sections |
    <comment: 'I am what a baseline method talks to, in Metacello''s words. Inside a with: block, messages are about
that package or project. Of the sections for platforms, I take those for Pharo 11 and #tenure, the general ones first.'>

    BaselineSpec class >> of: aBaseline [ ^self new read: aBaseline ]
    BaselineSpec class >> platforms [ ^#(#common #squeakCommon #pharo #'pharo11.x' #'pharo11.0.x' #unix #tenure) ]

    whole [ "The entry for the baseline itself." ^whole ]
    entries [ ^entries values ]
    attributes [ ^attributes ]
    entryNamed: name ifAbsent: aBlock [ ^entries at: name ifAbsent: aBlock ]
    importedEntryFor: name [
        "For a name that the baseline takes from another project. Nil if it takes none."
        ^imports detect: [:each | each value isNil or: [each value includes: name]]
            ifFound: [:import | (self copyOf: import key named: name) loads: name]
            ifNone: [nil]
    ]

    for: platforms do: aBlock [
        (platforms isString ifTrue: [{platforms}] ifFalse: [platforms])
            do: [:each | (attributes includes: each) ifTrue: [^sections add: (attributes indexOf: each) -> aBlock]]
    ]

    "Entries"
    package: name [ self package: name with: [] ]
    package: name with: aBlock [ self describe: (self entryNamed: name kind: #package) by: aBlock ]
    package: name overrides: aBlock [ self removePackage: name; package: name with: aBlock ]
    group: name with: members [ (self entryNamed: name kind: #group) requires: members ]
    group: name overrides: members [ self removeGroup: name; group: name with: members ]
    baseline: name [ self project: name with: [] ]
    baseline: name with: aBlock [ self project: name with: aBlock ]
    configuration: name with: aBlock [ self project: name with: aBlock ]
    project: name [ self project: name with: [] ]
    project: name with: aBlock [ self describe: (self entryNamed: name kind: #project) by: aBlock ]
    project: name overrides: aBlock [ self removeProject: name; project: name with: aBlock ]
    project: name copyFrom: original with: aBlock [
        self describe: (entries at: name asString put: (self copyOf: original named: name)) by: aBlock
    ]
    removePackage: name [ entries removeKey: name ifAbsent: [] ]
    removeGroup: name [ self removePackage: name ]
    removeProject: name [ self removePackage: name ]
    import: projects [
        (projects isString ifTrue: [{projects}] ifFalse: [projects]) do: [:each | self import: each provides: nil]
    ]
    import: project provides: names [
        names ifNil: [imports addLast: project -> nil] ifNotNil: [imports addFirst: project -> names]
    ]

    "About the current entry"
    requires: names [ current requires: names ]
    includes: names [ current includes: names ]
    loads: names [ current loads: names ]
    repository: address [ current repository: address ]
    repository: address username: name password: secret [ self repository: address ]
    className: name [ current className: name ]
    preLoadDoIt: selector [ current preLoad: selector ]
    postLoadDoIt: selector [ current postLoad: selector ]

    "These are for Monticello's versions and for tools, and do not bear on what is loaded from a folder."
    author: name [ ]
    blessing: aSymbol [ ]
    description: text [ ]
    file: name [ ]
    operator: aSymbol [ ]
    supplyingAnswers: pairs [ ]
    timestamp: text [ ]
    version: name [ ]
    versionString: name [ ]

    "Private"
    read: aBaseline [
        current := whole := BaselineEntry named: aBaseline class name kind: #baseline.
        entries := OrderedDictionary new.
        imports := OrderedCollection new.
        "These are often found by asking for a tool that is not here."
        attributes := self class platforms
            , ([aBaseline customProjectAttributes] on: UndefinedVariable, MessageNotUnderstood do: [#()]) asArray.
        sections := OrderedCollection new.
        aBaseline perform: aBaseline baselineSelector with: self.
        [sections isEmpty] whileFalse: [(sections remove: (sections detectMin: [:each | each key])) value value]
    ]
    entryNamed: name kind: kind [ ^entries at: name asString ifAbsentPut: [BaselineEntry named: name kind: kind] ]
    copyOf: project named: name [
        ^(entries at: project ifAbsent: [ProjectError signal: whole name , ' has no project named ' , project]) copy
            setName: name kind: #project
    ]
    describe: entry by: aBlockOrVersion [
        | outer |
        outer := current.
        current := entry.
        aBlockOrVersion value.
        current := outer
    ]
]
