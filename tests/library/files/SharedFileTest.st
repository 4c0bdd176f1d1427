ScratchFolderTest subclass: SharedFileTest [
    testTemporaryFilesArePrivateAndGo [
        | kept |
        kept := FileReference temporaryFileDo: [:each | self assert: each permissions equals: 8r600. each].
        self deny: kept exists.
        self deny: (FileReference temporaryDirectoryDo: [:each | (each / 'a') createFile. each]) exists
    ]
    testReplacingKeepsPermissionsAndLinks [
        file contents: 'old'; permissions: 8r640.
        OSCommand run: {'ln'. '-s'. file fullName. (folder / 'link') fullName}.
        (folder / 'link') replaceStreamDo: [:out | out << 'new'; flush. self assert: file contents equals: 'old'].
        self assert: {file contents. file permissions. (folder / 'link') isSymlink} equals: #('new' 8r640 true).
        self assert: folder children size equals: 2
    ]
    testAFailedReplacementLeavesAllAsItWas [
        file replaceContents: 'old'.
        self should: [file replaceStreamDo: [:out | out << 'new'; flush. 1 / 0]] raise: ZeroDivide.
        self assert: file contents equals: 'old'; assert: folder children size equals: 1.
        self should: [folder replaceContents: ''] raise: FileException saying: 'Not a plain file'
    ]
    testLocksExcludeOtherPrograms [
        | try |
        try := [:kind | (OSCommand run: {'flock'. '-n'. kind. file fullName. 'true'}) succeeded].
        self assert: (file lockedDo: [#('-s' '-x') collect: try]) equals: #(false false).
        self assert: (file sharedLockedDo: [#('-s' '-x') collect: try]) equals: #(true false).
        self assert: (file lockedDo: [file lockedDo: [#twice] ifBusy: [#busy]]) equals: #busy; assert: (try value: '-x')
    ]
    testALockFollowsAFileThatIsReplaced [
        file contents: '0'.
        ((1 to: 4) collect: [:each |
            [file lockedDo: [| count |
                count := file contents asInteger.
                3 milliSeconds wait.
                file replaceContents: (count + 1) printString]] fork]) do: #join.
        self assert: file contents equals: '4'
    ]
]
