AbstractNamespace subclass: Namespace [
    | path |
    <comment: 'I keep some globals apart, so that two libraries can use one name. My code sees my variables, then those
of the namespaces around me. Other code says Outer.Inner.Name, which is also my variable''s key in Smalltalk.'>

    "Until a program has one, nothing needs to look at the stack."
    AreInUse := false.

    Namespace class [
        named: path [
            "Makes it, and those around it, if need be. Nil stands for Smalltalk."
            | present |
            (path isNil or: [path = #Smalltalk]) ifTrue: [^Smalltalk].
            AreInUse := true.
            present := VariableScope program at: path ifAbsent: [VariableScope library at: path ifAbsent: [nil]].
            present class == self ifTrue: [^present].
            (present notNil and: [VariableScope program includesKey: path])
                ifTrue: [^self error: path , ' is already defined, so it cannot be a namespace'].
            ClassDefinition checkedName: path withoutNamespace.
            self named: path namespacePart.
            ^Smalltalk at: path put: (self new setPath: path asSymbol)
        ]
        current [
            "That of the program's code which asks, or which has called the library code that does."
            AreInUse ifFalse: [^Smalltalk].
            ^(thisContext stack detect: [:each | each isProgram] ifNone: [^Smalltalk]) method environment
        ]
        current: aNamespace [
            self error: 'Namespace current: takes a name or addSubspace:, in a statement at the top level of a file'
        ]
    ]

    setPath: aSymbol [
        path := aSymbol.
        self setNumber: VmConstants programScope owner: nil
    ]

    path [ "My name, after those of the namespaces around me." ^path ]
    superspace [ ^Namespace named: path namespacePart ]
    isLibrary [ ^(VariableScope library at: path ifAbsent: [nil]) == self ]
    allClasses [ "My own." ^self values select: [:each | each class isMeta and: [each homeNamespace == self]] ]

    bindingOf: name [
        "Also finds what my code sees outside me."
        ^(self lookIn: path for: name asSymbol) ifNil: [(VariableScope library bindingOf: (self qualify: name)) ifNil: [
            (name includes: $.) ifTrue: [self bindingOfQualified: name] ifFalse: [Smalltalk bindingOf: name]]]
    ]
    definesKey: name [ "Whether it is one of my own." ^(super bindingOf: (self qualify: name)) notNil ]
    declare: name [ ^super declare: (self qualify: name) ]
    bindings [ ^super bindings select: [:each | each key namespacePart == path and: [each key last ~~ $.]] ]
    removeKey: name ifAbsent: aBlock [ ^VariableScope program removeKey: (self qualify: name) ifAbsent: aBlock ]
    size [ ^self bindings size ]
    keys [ ^super keys collect: [:each | each withoutNamespace] ]
    keysAndValuesDo: aBlock [ self keys with: self values do: aBlock ]

    "Private"
    qualify: name [ ^(path , '.' , name) asSymbol ]
    lookIn: start for: name [ <primitive: 'bindingInNamespace' error: why> ^self primitiveFailed: why ]
]
