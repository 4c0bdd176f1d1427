Object subclass: ProjectLoader [
    | namespace wantsTests failureBlock roots own projects absent steps |
    <comment: 'I load what -l, --test and fileIn: name. A folder with a baseline or a package.xml is a project, which
says what to load and what it depends on. I plan all of that first, so a missing dependency is known before any package
loads. Whatever else is named loads last, as one package.'>

    Active := DynamicVariable new.

    ProjectLoader class >> active [ "The one at work, or a new one." ^Active value ifNil: [self new] ]
    ProjectLoader class >> searchFoldersOf: roots [
        "Where dependencies are: the deps folders of those files or folders, and then those in TENURE_PATH."
        | deps path |
        deps := roots collect: [:each | (each isDirectory ifTrue: [each] ifFalse: [each parent]) / 'deps'].
        path := ((Smalltalk getenv: 'TENURE_PATH') ifNil: ['']) substrings: ':'.
        ^deps , path collect: [:each | each asFileReference] thenSelect: [:each | each isDirectory]
    ]

    initialize [
        wantsTests := false.
        roots := own := projects := #().
        absent := Set new
    ]
    namespace [ "Its name, or nil." ^namespace ]
    namespace: pathOrNil [ namespace := pathOrNil ]
    wantsTests [ ^wantsTests ]
    includeTests [ wantsTests := true ]
    onFailureDo: aBlock [ "As for a PackageLoader, and for a missing dependency." failureBlock := aBlock ]

    load: paths [
        "Answers the classes that the paths themselves hold, and not their dependencies."
        | others classes |
        roots := paths asArray collect: [:each | each asFileReference].
        others := roots select: [:each | (self addProjectsAt: each) isEmpty].
        own := projects.
        own isEmpty ifFalse: [self carryOut: [own do: [:each | each planFor: self]]].
        classes := (projects select: [:each | self owns: each]) flatCollect: [:each | each classes].
        others isEmpty ifTrue: [^classes].
        ^classes , (Active value: self during: [self newPackageLoader load: others in: namespace])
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
    owns: aProject [ "Whether it is no mere dependency." ^own anySatisfy: [:each | each root = aProject root] ]
    addStep: aBlock [ steps addLast: aBlock ]
    projectNamed: name ifAbsentPut: aBlock [
        "There is one of each name. The block may answer nil."
        ^projects detect: [:each | each name = name] ifNone: [
            aBlock value ifNotNil: [:project | projects := projects copyWith: project. project]]
    ]
    searchFolders [ ^ProjectLoader searchFoldersOf: roots ]
    planDependency: entry of: userName in: root [
        "A project with several baselines names its own address for them."
        | name |
        name := entry baselineName.
        (self projectNamed: name ifAbsentPut: [
            (BaselineProject allIn: root at: nil) detect: [:each | each name = name] ifNone: [
                (self folderOf: entry for: userName in: root) ifNotNil: [:folder |
                    BaselineProject named: name in: folder at: (entry addressIn: root) subfolder]]])
            ifNotNil: [:project | project plan: entry loads for: self]
    ]
    folderOf: entry for: userName in: root [
        "Nil if the load can go on without it."
        | address lack |
        address := entry addressIn: root.
        (absent includes: address name) ifTrue: [^nil].
        (self folderAt: address) ifNotNil: [:folder | ^folder].
        ((Namespace named: namespace) hasClassNamed: 'BaselineOf' , entry baselineName) ifTrue: [^nil].
        absent add: address name.
        lack := userName , ' needs ' , entry baselineName , ' from ' , address printString.
        address localFolder ifNotNil: [^self lacks: lack , ', which does not exist'].
        lack := lack , ', and no folder named ' , address name , ' is in deps or under TENURE_PATH. '.
        address url ifNotNil: [^self lacks: lack , (self howToGet: address)].
        Warning signal: lack , 'It is not in git, so it is left out.'.
        ^nil
    ]

    "Private"
    folderAt: address [
        "Nil if it is not here."
        address localFolder ifNotNil: [:folder | ^folder isDirectory ifTrue: [folder]].
        "GitHub ignores case, so baselines are careless of it."
        ^(self searchFolders flatCollect: [:each | {each / address name} , each directories])
            detect: [:each | (each basename sameAs: address name) and: [each isDirectory]] ifNone: [nil]
    ]
    lacks: text [
        "Some tests may do without it."
        ^[ProjectError signal: text] on: ProjectError do: [:error |
            failureBlock ifNil: [error pass].
            failureBlock value: error.
            nil]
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
