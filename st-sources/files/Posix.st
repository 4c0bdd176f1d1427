Object subclass: Posix [
    <comment: 'I am the system calls behind files and commands. One that fails signals a FileException that says what
was tried, on what, and why not.'>

    Posix class >> open: path mode: mode [
        "Nothing tells when a FIFO has got a reader, so a writer keeps trying."
        [(self tryToOpen: path mode: mode) ifNotNil: [:descriptor | ^descriptor].
         (Delay forMilliseconds: 5) wait] repeat
    ]
    Posix class >> tryToOpen: path mode: mode [
        <primitive: 'fileOpen' error: why>
        ^why == #EAGAIN ifFalse: [self cannot: 'open' on: path because: why retry: [self open: path mode: mode]]
    ]
    Posix class >> openPipe [
        "The descriptors to read from and to write to."
        <primitive: 'pipeOpen' error: why>
        ^self cannot: 'open' on: 'a pipe' because: why retry: [self openPipe]
    ]
    Posix class >> contentsOfPlainFile: path [
        "Nil for anything that needs a stream to read it, or to say what is wrong."
        <primitive: 'plainFileContents'>
        ^nil
    ]
    Posix class >> positionOf: descriptor [ <primitive: 'filePosition'> ^nil ]
    Posix class >> isFile: descriptor at: path [ <primitive: 'fileIsAt'> ^false ]
    Posix class >> isTerminal: descriptor [ <primitive: 'fileIsTerminal'> ^false ]

    "These answer why they failed, as a Symbol, because only the caller knows the file's name."
    Posix class >> close: descriptor [ <primitive: 'fileClose' error: why> ^why ]
    Posix class >> seek: descriptor to: offset [ <primitive: 'fileSeek' error: why> ^why ]
    Posix class >> sizeOf: descriptor [ <primitive: 'fileSize' error: why> ^why ]
    Posix class >> truncate: descriptor to: size [ <primitive: 'fileTruncate' error: why> ^why ]
    Posix class >> sync: descriptor [ <primitive: 'fileSync' error: why> ^why ]
    Posix class >> tryToLock: descriptor shared: aBoolean [ <primitive: 'fileTryToLock' error: why> ^why ]
    Posix class >> copySomeFrom: descriptor to: other [ <primitive: 'fileCopySome' error: why> ^why ]

    Posix class >> statusOf: path followingLinks: aBoolean [
        "Nil if nothing is there."
        ^FileStatus from: (self primitiveStatusOf: path followingLinks: aBoolean)
    ]
    Posix class >> primitiveStatusOf: path followingLinks: aBoolean [
        <primitive: 'pathStatus' error: why>
        ^self cannot: 'examine' on: path because: why
    ]
    Posix class >> path: path allows: bits [ <primitive: 'pathAllows'> ^false ]
    Posix class >> remove: path [ <primitive: 'pathRemove' error: why> ^self cannot: 'delete' on: path because: why ]
    Posix class >> rename: path to: newPath [
        "Answers #EXDEV if they are on different file systems."
        <primitive: 'pathRename' error: why>
        ^why == #EXDEV ifTrue: [why] ifFalse: [self cannot: 'move' on: path , ' to ' , newPath because: why]
    ]
    Posix class >> rename: path over: oldPath [
        <primitive: 'pathReplace' error: why>
        ^self cannot: 'replace' on: oldPath because: why
    ]
    Posix class >> link: path to: newPath [ "Nil if it cannot be done." <primitive: 'pathLink'> ^nil ]
    Posix class >> give: path permissions: bits [
        <primitive: 'pathSetPermissions' error: why>
        ^self cannot: 'set the permissions of' on: path because: why
    ]
    Posix class >> createFile: path permissions: bits [
        <primitive: 'fileCreate' error: why>
        ^self cannot: 'create' on: path because: why retry: [self createFile: path permissions: bits]
    ]
    Posix class >> createLike: model at: path permissions: bits [
        <primitive: 'pathCreateLike' error: why>
        ^self cannot: 'create' on: path because: why
    ]
    Posix class >> copyAttributesOf: model to: path withTimes: aBoolean [
        <primitive: 'pathCopyAttributes' error: why>
        ^self cannot: 'examine' on: model because: why
    ]
    Posix class >> resolve: path [ <primitive: 'pathResolve' error: why> ^self cannot: 'find' on: path because: why ]
    Posix class >> createFolder: path [
        <primitive: 'folderCreate' error: why>
        ^self cannot: 'create' on: path because: why
    ]
    Posix class >> createFolderStartingWith: prefix [
        <primitive: 'folderCreateUnique' error: why>
        ^self cannot: 'create' on: prefix because: why
    ]
    Posix class >> namesIn: path [
        <primitive: 'folderNames' error: why>
        ^self cannot: 'list' on: path because: why retry: [self namesIn: path]
    ]

    Posix class >> start: arguments in: folder environment: entries streams: descriptors [
        <primitive: 'commandStart' error: why>
        ^self cannot: 'run' on: arguments first , (folder = '.' ifTrue: [''] ifFalse: [' in ' , folder]) because: why
    ]
    Posix class >> statusOfChild: id [
        <primitive: 'commandStatus' error: why>
        ^self cannot: 'wait for' on: 'a command' because: why
    ]
    Posix class >> watchChild: id [
        <primitive: 'commandWatch' error: why>
        ^self cannot: 'wait for' on: 'a command' because: why retry: [self watchChild: id]
    ]
    Posix class >> send: signal toChild: id [
        "Fails only if it has gone already."
        <primitive: 'commandSignal'>
    ]
    Posix class >> numberOfSignal: name [
        "The name is such as #TERM or #SIGTERM."
        ^name isInteger ifTrue: [name] ifFalse: [self signalNamed: (name asString asUppercase withoutPrefix: 'SIG')]
    ]
    Posix class >> signalNamed: name [
        <primitive: 'signalNumber'>
        ^InvalidArgument signal: 'There is no signal SIG' , name
    ]

    "Failures. Where the system refused, the reason is the name of its errno, such as #ENOENT."
    Posix class >> textOf: why [ "Nil if the reason is not the system's." <primitive: 'systemErrorText'> ^nil ]
    Posix class >> cannot: verb on: name because: why [
        | attempt |
        attempt := 'cannot ' , verb , ' ' , name , ': '.
        ^(self textOf: why)
            ifNil: [InvalidArgument signal: attempt , 'an argument is of the wrong kind or holds a NUL or a surrogate']
            ifNotNil: [:text | (FileException causedBy: why on: name) signal: attempt , text]
    ]
    Posix class >> cannot: verb on: name because: why retry: aBlock [
        ^((#(EMFILE ENFILE) includes: why) and: [OpenResources closeDropped])
            ifTrue: [aBlock value]
            ifFalse: [self cannot: verb on: name because: why]
    ]
]
