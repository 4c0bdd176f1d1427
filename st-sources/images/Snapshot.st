Object subclass: Snapshot [
    <comment: 'I save images, and take up the thread in one that resumes.

A resumed image starts in a process of its own, at the highest priority, so nothing that was saved runs before all is
ready. If the old main process was in a top-level statement, it finishes that. Then it is dropped, with the rest of its
script and command line, and another main process takes the steps of the new one.'>

    "Where the saved run stood."
    Saver := nil.
    OldMain := nil.
    InStatement := false.

    HasResumed := false.
    HasContinued := false.
    IsExiting := false.

    "These make the base image differ, and so cause an upgrade, whenever one of the VM's hash functions does."
    HashSamples := {1 hashMultiply. -1 hash. 0.1 hash. (3 raisedTo: 99) hash. 'text' hash. '€' hash. #[1 2] hash}.

    Snapshot class [
        save: file [
            "Answers false, and true when the image resumes."
            ^self save: file asFileReference pathString by: #write:
        ]

        hasContinued [ "Whether this run began by finishing a statement of the saved one." ^HasContinued ]

        checkPath: path [
            "Better to hear of it before a long run than after."
            <primitive: 'checkImagePath' error: why>
            ^self cannotSave: path because: why
        ]

        saveAndExit: path [ self exitAfterSaving: path asFileReference pathString by: #write: ]
        saveExecutableAndExit: path [ self exitAfterSaving: path by: #writeExecutable: ]

        resume: libraryChangesOrNil [
            | saver main |
            saver := Saver.
            main := OldMain.
            [libraryChangesOrNil ifNotNil: [:changes | (LibraryUpgrade with: changes) run].
             IsExiting := false.
             HasResumed := true.
             Smalltalk startUpClasses] ifCurtailed: [Smalltalk exit: 1].
            Saver := OldMain := nil.
            saver resume.
            HasContinued := InStatement.
            InStatement ifTrue: [^main becomeMain].
            main suspend; releaseLocks.
            self launch
        ]

        statement: aBlock [
            "Runs a top-level statement, or whatever else must come to its end in an image that is saved meanwhile."
            (InStatement or: [Processor activeProcess ~~ Processor mainProcess]) ifTrue: [^aBlock value].
            InStatement := true.
            ^aBlock ensure: [
                InStatement := false.
                (HasResumed and: [Processor activeProcess isTerminating not])
                    ifTrue: [self replaceMainWith: [self launch]]]
        ]

        "Private"
        exitAfterSaving: path by: writer [
            "In a new process, so that the image holds nothing of the one that is ending."
            IsExiting ifTrue: [^self].
            IsExiting := true.
            self replaceMainWith: [
                [self save: path by: writer] on: Error do: [:error |
                    Smalltalk report: error.
                    Smalltalk exitWithoutSaving: 1].
                Smalltalk exitAtOnce: 0]
        ]
        save: path by: writer [
            ^[Smalltalk prepareForSnapshot. self writeStateTo: path by: writer] valueUnpreemptively
        ]
        writeStateTo: path by: writer [
            | result |
            Saver := Processor activeProcess.
            OldMain := Processor mainProcess.
            result := self perform: writer with: path.
            result == self ifTrue: [^true].
            Saver := OldMain := nil.
            ^result ifNil: [false] ifNotNil: [self cannotSave: path because: result]
        ]
        cannotSave: path because: why [
            | reason |
            reason := (Dictionary newFromPairs: #(
                EEXIST 'it is not a Tenure image, and would be lost'
                ESTALE 'another run has saved it since this one loaded it; save under another name'))
                    at: why ifAbsent: [^Posix cannot: 'save' on: path because: why].
            ^(FileException causedBy: why on: path) signal: 'cannot save ' , path , ': ' , reason
        ]
        launch [
            HasResumed := false.
            Processor activeProcess priority: Processor userSchedulingPriority.
            Launcher launch
        ]
        replaceMainWith: aBlock [
            "Neither the active process nor the old main one runs again, not even to unwind."
            | active main |
            active := Processor activeProcess priority: Processor highestPriority.
            main := Processor mainProcess.
            InStatement := false.
            [{active. main} withoutDuplicates do: [:each | each releaseLocks; abandon]. aBlock value]
                newProcess becomeMain resume.
            main suspend.
            active suspend
        ]
        write: path [
            "Answers nil here, and me in the image."
            <primitive: 'saveImage' error: why>
            ^why
        ]
        writeExecutable: path [ <primitive: 'saveExecutable' error: why> ^why ]
    ]
]
