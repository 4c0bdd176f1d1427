VariableScope subclass: AbstractNamespace [
    <comment: 'I am what Smalltalk has in common with the namespaces inside it: I hold globals and other namespaces, see
those of the namespaces that I import, and can have code loaded into me.'>

    name [ ^self path ifNil: [#Smalltalk] ifNotNil: [:path | path withoutNamespace] ]
    printOn: aStream [ aStream nextPutAll: (self path ifNil: [#Smalltalk]) ]
    isNamespace [ ^true ]
    shallowCopy [ ]

    "Classes"
    classNamed: name [ ^self at: name ifPresent: [:value | value class isMeta ifTrue: [value]] ]
    hasClassNamed: name [ ^(self classNamed: name) notNil ]
    classAt: name ifAbsent: aBlock [ ^(self classNamed: name) ifNil: [aBlock value] ]
    allClassesDo: aBlock [ self allClasses do: aBlock ]

    "Other namespaces"
    addSubspace: name [ ^Namespace named: (self qualify: name) ]
    subspaces [ ^self values select: [:each | each class == Namespace and: [each superspace == self]] ]
    imports [ ^self importedPaths collect: [:each | Namespace named: each] ]
    import: aNamespace [
        "My code then sees its variables, behind my own."
        | paths |
        paths := (self importedPaths copyWith: aNamespace path) withoutDuplicates copyWithout: nil.
        "Linked code hears of a global that is declared, and not of a new value."
        VariableScope program removeKey: self importsKey ifAbsent: []; at: self importsKey put: paths
    ]

    "Running code"
    evaluate: source [ ^(SourceLoader compileExpression: source in: self path) valueWithReceiver: nil arguments: #() ]
    fileIn: path [ ProjectLoader new namespace: self path; load: {path} ]

    "Private"
    importsKey [ ^(self path ifNil: ['']) , '.' ]
    importedPaths [ ^VariableScope program at: self importsKey ifAbsent: [#()] ]
    scopeOf: globalName [
        "The namespace, or the class's variables, that all but the last part of the name stands for. Or nil."
        ^self at: (globalName copyUpToLast: $.) ifPresent: [:holder |
            holder class isMeta
                ifTrue: [holder classPool]
                ifFalse: [(holder class inheritsFrom: AbstractNamespace) ifTrue: [holder]]]
    ]
    bindingOfQualified: name [ ^(self scopeOf: name) ifNotNil: [:scope | scope bindingOf: name withoutNamespace] ]
]
