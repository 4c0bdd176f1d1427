Object subclass: BaselineOf [
    | repositoryFolder |
    <comment: 'A subclass of me describes a project, in a method marked <baseline> that takes a BaselineSpec. Its other
methods are the actions that this names.'>

    "The source of each action that has run, by its class and selector."
    Performed := WeakIdentityKeyDictionary new.

    BaselineOf class >> in: folder [ ^self new setRepositoryFolder: folder ]

    setRepositoryFolder: folder [ repositoryFolder := folder ]

    customProjectAttributes [ "Further names for which for:do: is to run its block." ^#() ]
    packageRepositoryURL [ ^'tonel://' , repositoryFolder fullName ]
    packageRepositoryURLForSpec: spec [ ^self packageRepositoryURL ]
    project [ "Answers a new BaselineSpec." ^BaselineSpec of: self ]

    "Private"
    baselineSelector [
        ^(self class withAllSuperclasses flatCollect: [:each | Pragma allNamed: #baseline in: each])
            ifEmpty: [ProjectError signal: self class name , ' has no method marked <baseline>']
            ifNotEmpty: [:pragmas | pragmas first methodSelector]
    ]
    performAction: selector for: entry [
        "Like a class-side initialize, it runs again only if it has changed."
        | done key source |
        done := Performed at: self class ifAbsentPut: [Dictionary new].
        key := selector -> entry name.
        source := (self class lookupSelector: selector) ifNotNil: [:method | method sourceCode].
        (source notNil and: [(done at: key ifAbsent: [nil]) = source]) ifTrue: [^self].
        Snapshot statement: [self perform: selector withEnoughArguments: {nil. entry}].
        done at: key put: source
    ]
]
