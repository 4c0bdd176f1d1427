TestCase subclass: MemoryFileSystemTest [
    <comment: 'Files in memory behave as those on disk do, and never reach it.'>

    exercise: root [
        "Answers what could be seen on the way."
        | folder file |
        folder := (root / 'a' / 'b') ensureCreateDirectory.
        file := folder / 'é.txt'.
        file writeStreamDo: [:out | out nextPutAll: 'é'; nl]; appendStreamDo: [:out | out nextPutAll: 'two'].
        file copyTo: (file withExtension: 'bak').
        (root / 'a') moveTo: root / 'c'.
        ^{file exists. (root / 'c/b') childNames asArray. (root / 'c/b/é.bak') lines. (root / 'c/b/é.txt') size.
          (root allFiles collect: [:each | (each relativeTo: root) pathString])}
            , ({[file contents]. [(root / 'c') delete]. [(root / 'c') createDirectory]. [file contents: 'x']}
                collect: [:each | each on: FileException do: [:error | error cause]])
            , {(root / 'c') deleteAll; exists}
    ]

    testAgreesWithTheDisk [
        FileReference temporaryDirectoryDo: [:folder |
            self assert: (self exercise: FileSystem memory root) equals: (self exercise: folder)]
    ]
    testNeverReachesTheDisk [
        FileReference temporaryDirectoryDo: [:folder | | twin |
            (folder / 'a') contents: 'disk'.
            twin := (FileSystem memory / folder fullName) ensureCreateDirectory / 'a'.
            twin contents: 'memory'; delete.
            self should: [FileStream read: twin] raise: FileException.
            self assert: (folder / 'a') contents equals: 'disk']
    ]
]
