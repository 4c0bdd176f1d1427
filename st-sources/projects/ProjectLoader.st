Object subclass: ProjectLoader [
    | namespace wantsTests roots projects steps |
    <comment: 'I load what -l, --test and fileIn: name. A folder with a baseline or a package.xml is a project, which
says what to load and what it depends on. I plan all of that first, so a missing dependency stops me before any package
loads. Whatever else is named loads last, as one package.'>

    Active := DynamicVariable new.

    ProjectLoader class >> searchFolders [
        "Where dependencies are: the deps folder of what is being loaded, and then those in TENURE_PATH."
        ^(Active value ifNil: [self new]) searchFolders
    ]

    initialize [
        wantsTests := false.
        roots := projects := #()
    ]
    namespace [ "Its name, or nil." ^namespace ]
    namespace: pathOrNil [ namespace := pathOrNil ]
    wantsTests [ ^wantsTests ]
    includeTests [ wantsTests := true ]

    load: paths [
        "Answers the classes that the paths themselves hold, and not their dependencies."
        | others classes |
        roots := paths asArray collect: [:each | each asFileReference].
        others := roots select: [:each | (self addProjectsAt: each) isEmpty].
        ^Active value: self during: [
            classes := projects isEmpty ifTrue: [#()] ifFalse: [self loadProjects].
            others isEmpty ifTrue: [classes] ifFalse: [classes , (PackageLoader new load: others in: namespace)]]
    ]
    load: aProject parts: names [
        "Those of its packages and groups."
        roots := {aProject root}.
        projects := {aProject}.
        Active value: self during: [(self plan: [aProject plan: names for: self]) do: [:each | each value]]
    ]

    "For projects"
    addStep: aBlock [ steps addLast: aBlock ]
    projectNamed: name ifAbsentPut: aBlock [
        "There is one of each name. The block may answer nil."
        ^projects detect: [:each | each name = name] ifNone: [
            aBlock value ifNotNil: [:project | projects := projects copyWith: project. project]]
    ]
    searchFolders [
        ^(roots collect: [:each | (each isDirectory ifTrue: [each] ifFalse: [each parent]) / 'deps'])
            , (((Smalltalk getenv: 'TENURE_PATH') ifNil: ['']) substrings: ':') asArray
                collect: [:each | each asFileReference] thenSelect: [:each | each isDirectory]
    ]
    folderFor: aRepositoryAddress [
        "Nil if it is not here."
        aRepositoryAddress localFolder ifNotNil: [:folder | ^folder isDirectory ifTrue: [folder]].
        ^(self searchFolders collect: [:each | each / aRepositoryAddress name]) detect: #isDirectory ifNone: [nil]
    ]
    howToFetch [ ^'tenure --fetch ' , roots first pathString ]

    "Private"
    addProjectsAt: reference [
        | found |
        (reference isDirectory or: [reference pathString endsWith: 'package.xml']) ifFalse: [^#()].
        found := (GnuPackage at: reference) ifNil: [BaselineProject allIn: reference] ifNotNil: [:package | {package}].
        projects := projects , found.
        ^found
    ]
    loadProjects [
        | own |
        own := projects.
        (self planAll: own) do: [:each | each value].
        ^own flatCollect: [:each | each classes]
    ]
    planAll: own [ ^self plan: [own do: [:each | each planFor: self]] ]
    plan: aBlock [
        steps := OrderedCollection new.
        aBlock value.
        ^steps
    ]
]
