Object subclass: FileCopier [
    | isMoving made firstNames |
    <comment: 'I copy files and folders as cp does, or for a move between file systems as mv does, which also keeps
owners, times, attributes and hard links. If I cannot finish a copy I delete what I have made. An original goes only
once all is copied.'>

    FileCopier class [
        copy: source to: target [ (self new setMoving: false) copyAll: {source} from: source to: target ]
        copyAll: source to: target [ (self new setMoving: false) copyAll: source allChildren from: source to: target ]
        move: source to: target [
            | entries |
            entries := Array streamContents: [:out | source walk: [:each | out nextPut: each]].
            (self new setMoving: true) copyAll: entries from: source to: target.
            entries reverseDo: [:each | each delete]
        ]
    ]

    setMoving: aBoolean [
        isMoving := aBoolean.
        made := OrderedCollection new.
        firstNames := Dictionary new
    ]

    copyAll: entries from: source to: target [
        "A folder is finished after what it holds, since it may be read-only and its time changes meanwhile."
        | originals copies |
        originals := entries copy.
        (isMoving not and: [source isDirectory]) ifTrue: [originals at: 1 put: source canonicalize].
        copies := entries collect: [:each | target / (self pathOf: each in: source)].
        [originals withIndexDo: [:each :index | self copy: each to: (copies at: index) asNamed: index = 1].
         originals reversed with: copies reversed do: [:each :copy | self finish: copy after: each]]
            ifCurtailed: [made reverseDo: [:each | [each delete] on: FileException do: []]]
    ]

    "Private"
    pathOf: entry in: folder [
        ^entry pathString allButFirst: (folder pathString = '.' ifTrue: [0] ifFalse: [folder pathString size])
    ]
    copy: original to: copy asNamed: isNamed [
        "What cp is given by name it reads, even through a link or from a device."
        | status bits |
        status := original statusFollowingLinks: isNamed & isMoving not.
        bits := status permissions bitAnd: (isMoving ifTrue: [8r700] ifFalse: [8r777]).
        (isMoving and: [self link: copy toOtherNameOf: status identity]) ifTrue: [^made add: copy].
        (status kind == #file or: [status kind == #special & isNamed & isMoving not])
            ifTrue: [^self copyContentsOf: original to: copy permissions: bits].
        status kind == #directory ifTrue: [bits := bits bitOr: 8r700].
        Posix createLike: original pathString at: copy pathString permissions: bits.
        made add: copy
    ]
    link: copy toOtherNameOf: identity [
        | first |
        first := firstNames at: (identity ifNil: [^false]) ifAbsentPut: [copy].
        ^first ~~ copy and: [(Posix link: first pathString to: copy pathString) notNil]
    ]
    copyContentsOf: original to: copy permissions: bits [
        original binaryReadStreamDo: [:in | | out |
            out := FileStream on: (Posix createFile: copy pathString permissions: bits) name: copy pathString mode: 'w'.
            made add: copy.
            out closeAfter: [:ignored | self copyFrom: in to: out]]
    ]
    copyFrom: in to: out [
        "Files under /proc claim to be empty."
        (in isPositionable and: [in size > 0]) ifFalse: [^[in atEnd] whileFalse: [out nextPutAll: (in next: 65536)]].
        [(out check: (Posix copySomeFrom: in descriptor to: out descriptor) doing: 'copy to') = 0] whileFalse
    ]
    finish: copy after: original [
        isMoving ifTrue: [^Posix copyAttributesOf: original pathString to: copy pathString withTimes: true].
        ((copy kindFollowingLinks: false) == #directory and: [(original permissions allMask: 8r700) not])
            ifTrue: [copy permissions: (copy permissions bitAnd: (original permissions bitOr: 8r7077))]
    ]
]
