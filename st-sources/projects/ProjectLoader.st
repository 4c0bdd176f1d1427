Object subclass: ProjectLoader [
    | namespace wantsTests failureBlock roots projects steps |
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
    onFailureDo: aBlock [ "As for a PackageLoader." failureBlock := aBlock ]

    load: paths [
        "Answers the classes that the paths themselves hold, and not their dependencies."
        | others own |
        roots := paths asArray collect: [:each | each asFileReference].
        others := roots select: [:each | (self addProjectsAt: each) isEmpty].
        own := projects.
        own isEmpty ifFalse: [self carryOut: [own do: [:each | each planFor: self]]].
        ^(own flatCollect: [:each | each classes])
            , (others isEmpty ifTrue: [#()]
                ifFalse: [Active value: self during: [self newPackageLoader load: others in: namespace]])
    ]
    load: aProject parts: names [
        "Those of its packages and groups."
        roots := {aProject root}.
        projects := {aProject}.
        self carryOut: [aProject plan: names for: self]
    ]
    loadDependency: aBaselineEntry [
        "As if the working directory were a project that needs it."
        roots := {'.' asFileReference}.
        self carryOut: [self planDependency: aBaselineEntry of: 'The program' in: roots first]
    ]

    "For projects"
    newPackageLoader [ ^PackageLoader new onFailureDo: failureBlock ]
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
    planDependency: entry of: userName in: root [
        (self projectNamed: entry baselineName ifAbsentPut: [
            (self folderOf: entry for: userName in: root) ifNotNil: [:folder |
                (BaselineProject named: entry baselineName in: folder at: (entry addressIn: root) subfolder)
                    ifNil: [ProjectError signal: folder pathString , ' has no BaselineOf' , entry baselineName]]])
            ifNotNil: [:project | project plan: entry loads for: self]
    ]
    folderOf: entry for: userName in: root [
        "Nil if the load can go on without it."
        | address lack |
        address := entry addressIn: root.
        (self folderAt: address) ifNotNil: [:folder | ^folder].
        ((Namespace named: namespace) hasClassNamed: 'BaselineOf' , entry baselineName) ifTrue: [^nil].
        lack := userName , ' needs ' , entry baselineName , ' from ' , address printString.
        address localFolder ifNotNil: [^ProjectError signal: lack , ', which does not exist'].
        lack := lack , ', and no folder named ' , address name , ' is in deps or under TENURE_PATH. '.
        address url ifNotNil: [^ProjectError signal: lack , (self howToGet: address)].
        Warning signal: lack , 'It is not in git, so it is left out.'.
        ^nil
    ]

    "Private"
    folderAt: address [
        "Nil if it is not here."
        address localFolder ifNotNil: [:folder | ^folder isDirectory ifTrue: [folder]].
        ^(self searchFolders collect: [:each | each / address name]) detect: #isDirectory ifNone: [nil]
    ]
    howToGet: address [
        ^roots detect: [:each | each isDirectory and: [(BaselineProject allIn: each) notEmpty]]
            ifFound: [:root | 'Get it with: tenure --fetch ' , root pathString]
            ifNone: ['Get it with: git clone ' , address url , ' deps/' , address name]
    ]
    addProjectsAt: reference [
        | found |
        (reference isDirectory or: [reference pathString endsWith: 'package.xml']) ifFalse: [^#()].
        found := (GnuPackage at: reference) ifNil: [BaselineProject allIn: reference] ifNotNil: [:package | {package}].
        projects := projects , found.
        ^found
    ]
    carryOut: planBlock [ Active value: self during: [(self plan: planBlock) do: [:each | each value]] ]
    plan: aBlock [
        steps := OrderedCollection new.
        aBlock value.
        ^steps
    ]
]
