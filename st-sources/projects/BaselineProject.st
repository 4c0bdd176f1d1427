Object subclass: BaselineProject [
    | root source loader baseline spec planned classes |
    <comment: 'I am a project with a Metacello baseline. Its packages are the folders or files beside the baseline''s
own, in any source form.'>

    BaselineProject class [
        allIn: root [
            "One for each baseline in the folder where the project keeps its packages. Where it has several, those that
            its .smalltalk.ston names, or else the one that is named like the project's folder."
            | all named |
            all := self allIn: root at: nil.
            named := self valuesOf: 'baseline' in: root / '.smalltalk.ston'.
            (all select: [:each | named includes: each name]) ifNotEmpty: [:chosen | ^chosen].
            ^(all select: [:each | each name sameAs: (root basename select: #isAlphaNumeric)]) ifEmpty: [all]
        ]
        allIn: root at: subfolder [
            "Looks in that first, unless it is nil."
            | folders |
            folders := (subfolder ifNil: [#()] ifNotNil: [{root / subfolder}]) , (self sourceFoldersOf: root).
            folders do: [:folder |
                (self baselinesIn: folder)
                    ifNotEmpty: [:found | ^found collect: [:each | self new setRoot: root source: each]]].
            ^#()
        ]
        named: name in: root at: subfolder [
            "Or the only one there, under another name."
            | all |
            all := self allIn: root at: subfolder.
            all size = 1 ifTrue: [^all first].
            ^all detect: [:each | each name = name]
                ifNone: [ProjectError signal: root pathString , ' has no BaselineOf' , name]
        ]

        "Private"
        sourceFoldersOf: root [
            | declared below |
            declared := (self valuesOf: 'srcDirectory' in: root / '.project') collect: [:each | root / each].
            below := root directories reject: [:each | each basename = 'deps' or: [each basename beginsWith: '.']].
            ^declared , {root} , below
        ]
        baselinesIn: folder [
            (folder isDirectory and: [folder isReadable and: [(folder basename beginsWith: 'BaselineOf') not]])
                ifFalse: [^#()].
            ^(folder childrenMatching: 'BaselineOf*') asArray
                select: [:each | each isDirectory or: [each extension = 'st']]
        ]
        valuesOf: key in: stonFile [
            stonFile isFile ifFalse: [^#()].
            ^(stonFile binaryContents asString allRegexMatches: key , '[''"]?\s*:\s*[''"]\K[^''"]*') asArray
        ]
    ]

    setRoot: folder source: reference [
        root := folder.
        source := reference.
        planned := Set new.
        classes := OrderedCollection new
    ]

    root [ ^root ]
    name [ ^source base withoutPrefix: 'BaselineOf' ]
    classes [ "Those of my packages that have loaded." ^classes ]

    planFor: aProjectLoader [
        self readFor: aProjectLoader.
        self plan: #('default') , (loader wantsTests ifTrue: [self testParts] ifFalse: [#()]) for: loader
    ]
    plan: names for: aProjectLoader [
        "As Metacello does: projects, and then packages in the baseline's order, each after what it requires."
        | wanted |
        self readFor: aProjectLoader.
        wanted := self entriesFor: names.
        self planActionsOf: spec whole around: [
            (wanted select: #isProject) , (spec entries select: [:each | wanted includes: each])
                do: [:each | self planEntry: each]]
    ]

    "Private"
    readFor: aProjectLoader [
        | class |
        spec ifNotNil: [^self].
        loader := aProjectLoader.
        class := (PackageLoader new load: {source} in: loader namespace)
            detect: [:each | each name = source base]
            ifNone: [ProjectError signal: source pathString , ' does not define ' , source base].
        "In an image from 0.1.0, BaselineOf was a name for that."
        class superclass == PackageManifest ifTrue: [class superclass: BaselineOf].
        baseline := class in: source parent.
        spec := BaselineSpec of: baseline
    ]
    entriesNamed: name [
        ^{spec entryNamed: name ifAbsent: [
            (#('default' 'ALL') includes: name) ifTrue: [^spec entries].
            (spec importedEntryFor: name) ifNil: [
                ProjectError signal: source base , ' has no package, group or project named ' , name]]}
    ]
    entriesFor: names [
        "With all that they require or include."
        | found visit |
        found := OrderedDictionary new.
        visit := [:name |
            (self entriesNamed: name) do: [:each |
                (found includesKey: each name) ifFalse: [
                    found at: each name put: each.
                    each requires , each includes do: visit]]].
        names do: visit.
        ^found values
    ]
    testParts [
        "The groups called Tests. Without one, and with no tests in the default, each package with Test in its name."
        | groups isTests |
        groups := spec entries select: [:each | each isProject not and: [each name matchesRegexIgnoringCase: 'tests?']].
        isTests := [:each | each isPackage and: [each name includesSubstring: 'Test']].
        (groups isEmpty and: [(self entriesFor: #('default')) noneSatisfy: isTests])
            ifTrue: [groups := spec entries select: isTests].
        ^groups collect: [:each | each name]
    ]

    planEntry: entry [
        (planned addNewElement: entry name) ifFalse: [^self].
        entry requires do: [:name | (self entriesNamed: name) do: [:each | self planEntry: each]].
        self planActionsOf: entry around: [
            entry isProject ifTrue: [loader planDependency: entry of: self name in: root].
            entry isPackage ifTrue: [self planPackage: entry]]
    ]
    planActionsOf: entry around: aBlock [
        entry preLoad ifNotNil: [:selector | loader addStep: [baseline performAction: selector for: entry]].
        aBlock value.
        entry postLoad ifNotNil: [:selector | loader addStep: [baseline performAction: selector for: entry]]
    ]
    planPackage: entry [
        "It is beside the baseline, unless it has a repository of its own."
        | folder package |
        folder := source parent.
        ((self packageNamed: entry name in: folder) isNil and: [entry repository notNil]) ifTrue: [
            folder := (loader folderOf: entry for: self name in: root) ifNil: [^self].
            folder := folder / (entry addressIn: root) subfolder].
        package := (self packageNamed: entry name in: folder) ifNil: [
            ProjectError signal: source base , ' names ' , entry name , ', which is not in ' , folder pathString].
        loader addStep: [self load: package]
    ]
    load: package [
        | packageLoader |
        packageLoader := loader newPackageLoader beLenient.
        [packageLoader load: {package} in: loader namespace] on: ClassLeftOut do: [:warning |
            (loader owns: self) ifFalse: [warning hasTests: false].
            warning pass].
        package parent = source parent ifTrue: [classes addAll: packageLoader definedClasses]
    ]
    packageNamed: name in: folder [
        ^(#('' '.package' '.st' '.pck.st') collect: [:each | folder / (name , each)]) detect: #exists ifNone: [nil]
    ]
]
