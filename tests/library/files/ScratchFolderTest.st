TestCase subclass: ScratchFolderTest [
    | folder file |
    <comment: 'Each of my subclasses'' tests has an empty folder, and the name of a file in it.'>

    ScratchFolderTest class >> isAbstract [ ^self == ScratchFolderTest ]

    setUp [
        folder := FileReference newTemporaryDirectory.
        file := folder / 'café.txt'
    ]
    tearDown [ folder deleteAll ]
    should: aBlock raise: exception saying: text [
        self should: aBlock raise: exception whoseDescriptionIncludes: text description: 'expected ' , text
    ]
]
