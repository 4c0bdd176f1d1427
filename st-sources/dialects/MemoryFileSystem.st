Object subclass: MemoryFileSystem [
    | entries |
    <comment: 'I am Pharo''s FileSystem memory: files and folders that last as long as I do. By its full name, each is
#directory, or the stream that it was written with.'>

    initialize [ entries := Dictionary with: '/' -> #directory ]

    root [ ^self referenceTo: '/' ]
    workingDirectory [ ^self root ]
    referenceTo: path [ ^MemoryFileReference new setFileSystem: self path: path ]
    / name [ ^self referenceTo: name ]
    isMemoryFileSystem [ ^true ]
    isDiskFileSystem [ ^false ]

    "Private"
    entries [ ^entries ]
]

FileReference subclass: MemoryFileReference [
    | fileSystem |
    <comment: 'I am a path in a MemoryFileSystem. My pathString starts with memory:, so nothing takes it for one on
disk. I have no links, locks, permissions or times.'>

    setFileSystem: aMemoryFileSystem path: aString [
        | segments |
        fileSystem := aMemoryFileSystem.
        segments := OrderedCollection new.
        ((aString substrings: '/') copyWithout: '.')
            do: [:each | each = '..' ifTrue: [segments removeLast: (1 min: segments size)]
                ifFalse: [segments add: each]].
        path := 'memory:/' , ('/' join: segments)
    ]

    fileSystem [ ^fileSystem ]
    = other [ ^super = other and: [fileSystem == other fileSystem] ]
    printOn: aStream [ aStream nextPutAll: 'memory://'; nextPutAll: self fullName ]

    "Names"
    fullName [ ^path copyAfter: $: ]
    isAbsolute [ ^true ]
    canonicalize [ ]
    / name [ ^fileSystem referenceTo: self fullName , '/' , name ]
    , extension [ ^fileSystem referenceTo: self fullName , '.' , extension ]
    parent [ ^self / '..' ]
    resolve: name [ ^(name beginsWith: '/') ifTrue: [fileSystem referenceTo: name] ifFalse: [self / name] ]

    "What is there"
    isReadable [ ^self exists ]
    isWritable [ ^self exists ]
    size [ ^self isDirectory ifTrue: [0] ifFalse: [self binaryContents size] ]
    childNames [
        self isDirectory ifFalse: [^self cannot: 'list' because: #ENOTDIR].
        ^((fileSystem entries keys collect: [:each | fileSystem referenceTo: each])
            select: [:each | each isRoot not and: [each parent = self]] thenCollect: [:each | each basename]) sort
    ]

    "Reading and writing"
    contents [ ^self data in: [:data | data isString ifTrue: [data] ifFalse: [data utf8Decoded]] ]
    binaryContents [ ^self data in: [:data | data isString ifTrue: [data utf8Encoded] ifFalse: [data]] ]
    readStream [ ^self contents readStream ]
    binaryReadStream [ ^self binaryContents readStream ]
    writeStream [ ^self hold: (ReadWriteStream on: String new) ]
    binaryWriteStream [ ^self hold: (ReadWriteStream on: ByteArray new) ]
    appendStream [ ^self hold: (ReadWriteStream with: (self exists ifTrue: [self contents] ifFalse: [String new])) ]

    "Making, moving and deleting"
    createFile [ self refuseIfPresent; writeStream ]
    createDirectory [ self refuseIfPresent; hold: #directory ]
    delete [
        self hasChildren | self isRoot ifTrue: [^self cannot: 'delete' because: #ENOTEMPTY].
        fileSystem entries removeKey: self fullName ifAbsent: [self cannot: 'delete' because: #ENOENT]
    ]
    copyTo: target [
        self isDirectory ifTrue: [^target asFileReference createDirectory].
        target asFileReference createFile; contents: self binaryContents
    ]
    copyAllTo: target [
        | parts |
        parts := self allChildren.
        parts do: [:each | each copyTo: target asFileReference / (each relativeTo: self) pathString]
    ]
    moveTo: destination [
        | target |
        target := destination asFileReference in: [:it | it isDirectory ifTrue: [it / self basename] ifFalse: [it]].
        (target pathString beginsWith: path , '/') ifTrue: [^self cannot: 'move' because: #EINVAL].
        self copyAllTo: target; deleteAll.
        ^target
    ]

    "Private"
    kindFollowingLinks: aBoolean [
        ^fileSystem entries at: self fullName ifPresent: [:entry | entry == #directory ifTrue: [entry] ifFalse: [#file]]
    ]
    data [
        self isPlainFile ifFalse: [^self cannot: 'read' because: (self exists ifTrue: [#EISDIR] ifFalse: [#ENOENT])].
        ^(fileSystem entries at: self fullName) contents
    ]
    hold: entry [
        self isDirectory ifTrue: [^self cannot: 'write' because: #EISDIR].
        self parent isDirectory ifFalse: [^self cannot: 'create' because: #ENOENT].
        ^fileSystem entries at: self fullName put: entry
    ]
    refuseIfPresent [ self exists ifTrue: [self cannot: 'create' because: #EEXIST] ]
    cannot: verb because: cause [ ^Posix cannot: verb on: path because: cause ]
]
