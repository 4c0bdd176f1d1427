Object subclass: CuisPackage [
    <comment: 'I find the packages that a Cuis package says it requires. Each is a file called NAME.pck.st.'>

    CuisPackage class [
        require: name near: fileOrNil in: namespace [
            "Many ask for a part of Cuis that they can do without here, so one that is missing is only a Warning."
            | fileName file |
            fileName := name , '.pck.st'.
            (name = 'Cuis-Base' or: [LoadedFile all anySatisfy: [:each | each path endsWith: '/' , fileName]])
                ifTrue: [^nil].
            file := (self find: fileName near: fileOrNil) ifNil: [
                ^Warning signal: fileName , ' is required, but is not beside its user, in deps or under TENURE_PATH'].
            ProjectLoader active newPackageLoader beLenient load: {file} in: namespace.
            ^nil
        ]
        isProject: folder [ ^(folder / 'deps') isDirectory and: [(folder allChildrenMatching: '*.pck.st') notEmpty] ]

        "Private"
        find: fileName near: fileOrNil [
            (fileOrNil notNil and: [(fileOrNil parent / fileName) isFile]) ifTrue: [^fileOrNil parent / fileName].
            (ProjectLoader active searchFolders flatCollect: [:each | each children]) do: [:child |
                child allChildren do: [:each | each basename = fileName ifTrue: [^each]]].
            ^nil
        ]
    ]
]
