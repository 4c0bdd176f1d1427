ImageTestCase subclass: SnapshotTest [
    <comment: 'I test what runs around a save and a resumption, and what becomes of the file.'>

    lines: strings [ ^String lf join: strings ]

    testOnlyTheStatementThatSavedRunsOn [
        self assert: (self tenure: #('-p' '{Smalltalk snapshot: ''a.image''. Smalltalk arguments} printNl. 1'
                '-p' '2' 'old'))
            prints: (self lines: #('#(false #(''old''))' '1' '2')).
        self assert: (self tenure: #('-i' 'a.image' '-p' '3' 'new')) prints: (self lines: #('#(true #(''new''))' '3'))
    ]
    testSavingFromALoadedFileOrAnInitializer [
        (folder / 'app.st') writeStreamDo: [:out |
            out << 'Object subclass: App [ App class >> initialize [ (Smalltalk snapshot: ''a.image'') printNl ] ]'].
        self assert: (self tenure: #('-l' 'app.st' '-p' '1')) prints: (self lines: #('false' '1')).
        self assert: (self resume: 'App') prints: (self lines: #('true' 'App'))
    ]
    testSavingFromAForkedProcess [
        self tenure: #('-e' '[(Smalltalk snapshot: ''a.image'') printNl] forkAndWait printString. 1 printNl').
        self assert: (self resume: '2') prints: (self lines: #('true' '2'))
    ]
    testAForkedSaverGoesFirstWhenTheMainProcessIsBetweenStatements [
        self tenure: #('-p' 'Object subclass: Slow [
            printOn: out [ [(Smalltalk snapshot: ''a.image'') printNl] forkAndWait ] ]. Slow new').
        self assert: (self resume: '2') prints: (self lines: #('true' '2'))
    ]
    testAnErrorInTheResumedStatementEndsTheRun [
        | run |
        self tenure: #('-e' '(Smalltalk snapshot: ''a.image'') ifTrue: [nil foo]').
        run := self resume: '2'.
        self assert: run failsWith: '#foo'; assert: run output equals: ''
    ]
    testGenerationsDoNotPileUp [
        | sizes |
        self save: 'count := 0'.
        sizes := (1 to: 4) collect: [:each |
            self tenure: #('-i' 'a.image' '-e' 'count := count + 1. Smalltalk snapshot: ''a.image''').
            (folder / 'a.image') size].
        self assert: sizes last - sizes second < 500; assert: (self resume: 'count') prints: '4'
    ]
    testOutputIsWrittenOnceAndBeforeTheSave [
        self assert: (self tenure: #('--save' 'a.image' '-p' '1')) prints: '1'; assert: (self resume: '2') prints: '2'
    ]
    testSaveOptionFollowsSuccessOnly [
        self save: 'x := 1. Smalltalk exit: 0. x := 9'.
        #('x := 2. nil foo' 'x := 2. Smalltalk exit: 3' 'x := 2. [nil foo] forkAndWait' 'x := (') do: [:code |
            self deny: (self tenure: {'-i'. 'a.image'. '--save'. 'a.image'. '-e'. code}) succeeded].
        self assert: (self resume: 'x') prints: '1'
    ]
    testAFailedSaveRaisesAnErrorAndLeavesTheOldImage [
        | limited |
        self save: 'x := 1'.
        limited := #('sh' '-c' 'ulimit -f 500; exec "$@"' 'sh') , self command.
        self assert: (self run: limited , #('-p' '#(''a.image'' ''no/a.image'' ''.'') collect: [:path |
                [Smalltalk snapshot: path] on: FileException do: #cause]') input: '')
            prints: '#(#EFBIG #ENOENT #EISDIR)'.
        self assert: (self run: limited , #('--save' 'a.image' '-e' '') input: '')
            failsWith: 'cannot save a.image: File too large'.
        self assert: folder children size equals: 1; assert: (self resume: 'x') prints: '1'
    ]
    testPermissionsAndLinksAreKept [
        self save: 'x := 1'; run: #('sh' '-c' 'mv a.image real; chmod 640 real; ln -s real a.image') input: ''.
        self save: 'x := 2'.
        self assert: (self run: #('stat' '-c' '%a %F' 'real' 'a.image') input: '')
            prints: (self lines: #('640 regular file' '777 symbolic link')).
        self assert: (self tenure: #('-i' 'real' '-p' 'x')) prints: '2'
    ]
    testFilesThatCannotBeResumed [
        self assert: (self resume: '1') failsWith: 'tenure: a.image cannot be read: No such file or directory'.
        self assert: (self tenure: #('-i' '.')) failsWith: 'not a regular file'.
        self save: 'x := ByteArray new: 20000000'.
        self assert: (self tenure: #('--max-heap' '16M' '-i' 'a.image')) failsWith: 'of heap'
    ]
]
