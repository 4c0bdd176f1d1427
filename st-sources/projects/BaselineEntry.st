Object subclass: BaselineEntry [
    | name kind requires includes loads repository baselineName preLoad postLoad |
    <comment: 'I am a #package, a #group or a #project that a baseline names, or the #baseline itself. A group requires
its members.'>

    BaselineEntry class >> named: aString kind: aSymbol [ ^self new setName: aString kind: aSymbol ]

    setName: aString kind: aSymbol [
        name := aString asString.
        kind := aSymbol.
        baselineName ifNil: [baselineName := name]
    ]
    initialize [ requires := includes := loads := #() ]

    name [ ^name ]
    kind [ ^kind ]
    isPackage [ ^kind == #package ]
    isProject [ ^kind == #project ]
    requires [ "What must load before me." ^requires ]
    requires: names [ requires := requires , (self arrayOf: names) ]
    includes [ "What must load if I do." ^includes ]
    includes: names [ includes := includes , (self arrayOf: names) ]
    loads [ "The parts of a project that are wanted." ^loads ifEmpty: [#('default')] ]
    loads: names [ loads := self arrayOf: names ]
    repository [ ^repository ]
    repository: address [ repository := address ]
    addressIn: root [ ^RepositoryAddress from: (repository ifNil: ['']) of: baselineName in: root ]
    baselineName [ ^baselineName ]
    className: aString [ baselineName := (aString withoutPrefix: 'BaselineOf') withoutPrefix: 'ConfigurationOf' ]
    preLoad [ ^preLoad ]
    preLoad: selector [ preLoad := selector ]
    postLoad [ ^postLoad ]
    postLoad: selector [ postLoad := selector ]

    "Private"
    arrayOf: names [ ^(names isString ifTrue: [{names}] ifFalse: [names asArray]) collect: [:each | each asString] ]
]
