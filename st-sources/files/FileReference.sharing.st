"Files that other programs may be using too: temporary ones, locks, and replacing in one step."
FileReference extend [
    FileReference class >> newTemporaryDirectory [
        "An empty folder that only this user can enter."
        ^self named: (Posix createFolderStartingWith: (FileLocator temp / 'tenure-') pathString)
    ]
    FileReference class >> newTemporaryFile [
        "An empty file that only this user can read."
        ^(FileLocator temp createUniqueFile: 'tenure-' permissions: 8r600) close; asFileReference
    ]
    FileReference class >> temporaryDirectoryDo: aBlock [ ^self newTemporaryDirectory deleteAfter: aBlock ]
    FileReference class >> temporaryFileDo: aBlock [ ^self newTemporaryFile deleteAfter: aBlock ]

    deleteAfter: aBlock [ ^[aBlock value: self] ensure: [self ensureDeleteAll] ]

    replaceContents: data [ self replaceStreamDo: [:out | out nextPutAll: data] ]
    replaceStreamDo: aBlock [
        "What the block writes becomes my contents in one step, once it has answered and the disk has it all.
        I keep my permissions and, if I am a link, stay one."
        | target draft result |
        target := self exists ifTrue: [self canonicalize] ifFalse: [self].
        (target exists and: [target isPlainFile not]) ifTrue: [
            ^(FileException causedBy: #EINVAL on: path) signal: 'cannot replace ' , path , ': Not a plain file'].
        draft := target parent createUniqueFile: '.tenure-'
            permissions: (target exists ifTrue: [8r600] ifFalse: [8r666]).
        [result := aBlock value: draft.
         draft close.
         draft asFileReference sync.
         target exists ifTrue: [Posix copyAttributesOf: target pathString to: draft name withTimes: false].
         Posix rename: draft name over: target pathString]
            ifCurtailed: [draft release. draft asFileReference ensureDelete].
        target parent isReadable ifTrue: [target parent sync].
        ^result
    ]

    lockedDo: aBlock [
        "Waits until no process or program has a lock on me, and holds one while the block runs. Creates me if need be."
        ^self lockedShared: false do: aBlock ifBusy: nil
    ]
    lockedDo: aBlock ifBusy: busyBlock [ ^self lockedShared: false do: aBlock ifBusy: busyBlock ]
    sharedLockedDo: aBlock [
        "Others may hold shared locks meanwhile."
        ^self lockedShared: true do: aBlock ifBusy: nil
    ]

    "Private"
    sync [ self readStreamDo: [:file | file sync] ]
    createUniqueFile: prefix permissions: bits [
        | name |
        name := (self / (prefix , (SecureRandom bytes: 8) hex)) pathString.
        ^FileStream on: (Posix createFile: name permissions: bits) name: name mode: 'w'
    ]
    lockedShared: isShared do: aBlock ifBusy: busyBlockOrNil [
        "Nothing tells when a lock is free, so I ask ever less often. Its holder may have replaced or deleted me."
        | pause |
        pause := 1.
        [(FileStream open: self mode: (self exists ifTrue: ['r'] ifFalse: ['c'])) closeAfter: [:file |
            [file check: (Posix tryToLock: file descriptor shared: isShared) doing: 'lock'] whileFalse: [
                busyBlockOrNil ifNotNil: [^busyBlockOrNil value].
                (Delay forMilliseconds: (pause := pause * 2 min: 32)) wait].
            (Posix isFile: file descriptor at: path) ifTrue: [^aBlock value]]] repeat
    ]
]
