ProjectLoader subclass: DependencyFetcher [
    | locked pinned |
    <comment: 'I clone what a project and its tests depend on into its deps folder, as planning a load comes upon each.
tenure.lock has a line for each: its name, its commit, its URL and its version. I keep to that commit for as long as the
baseline asks for that URL and version.'>

    DependencyFetcher class >> for: folder [ ^self new setRoot: folder ]

    setRoot: folder [
        roots := {folder}.
        pinned := Dictionary new.
        self includeTests
    ]

    run [
        projects := roots first isDirectory ifTrue: [BaselineProject allIn: roots first] ifFalse: [#()].
        projects isEmpty ifTrue: [^ProjectError signal: roots first pathString , ' is not a folder with a baseline'].
        locked := self readLock.
        "What has been cloned stays pinned if a later clone fails."
        [self plan: [projects do: [:each | each planFor: self]]]
            ifCurtailed: [self writeLock: (locked copy addAll: pinned; yourself)].
        self writeLock: pinned
    ]

    "Private"
    folderAt: address [
        | folder |
        address url ifNil: [^super folderAt: address].
        folder := roots first / 'deps' / address name.
        (folder isSymlink or: [folder exists and: [(folder / '.git') isAbsent]])
            ifTrue: [stdout << address name << ' is not a clone, and stays as it is'; nl]
            ifFalse: [pinned at: address name ifAbsentPut: [self fetch: address into: folder]].
        ^folder
    ]

    lockFile [ ^roots first / 'tenure.lock' ]
    readLock [
        | lines |
        lines := Dictionary new.
        self lockFile exists ifTrue: [
            self lockFile lines withIndexDo: [:line :number |
                line isAllSeparators ifFalse: [
                    (line matchesRegex: '\S+ [0-9a-f]{40,64} \S.*') ifFalse: [
                        ProjectError signal: self lockFile pathString , ':' , number printString
                            , ': expected a name, a commit and a URL'].
                    lines at: line substrings first put: line trimRight]]].
        ^lines
    ]
    writeLock: lines [
        lines = locked ifFalse: [self lockFile contents: (lines values sorted collect: [:each | each , String lf]) join]
    ]
    lineFor: address at: commit [ ^(' ' join: {address name. commit. address url. address version}) trimRight ]
    lockedCommitOf: address [
        | line |
        line := locked at: address name ifAbsent: [^nil].
        ^line = (self lineFor: address at: line substrings second) ifTrue: [line substrings second]
    ]

    fetch: address into: folder [
        "Answers its line for the lock file."
        | commit |
        commit := folder exists ifTrue: [self update: folder from: address] ifFalse: [self clone: address into: folder].
        stdout << address name << ' ' << commit; nl.
        ^self lineFor: address at: commit
    ]
    clone: address into: folder [
        "Under another name at first, so that no load finds the wrong commit."
        | partial commit |
        partial := folder parent ensureCreateDirectory / ('.' , address name , '.partial').
        partial ensureDeleteAll.
        [self git: {'clone'. '--quiet'. '--'. address url. partial basename} in: folder parent.
         commit := self checkOut: address in: partial.
         partial moveTo: folder] ensure: [partial ensureDeleteAll].
        ^commit
    ]
    update: folder from: address [
        ((self lockedCommitOf: address) ifNotNil: [:commit | self commitNamed: commit in: folder]) ifNil: [
            self git: {'remote'. 'set-url'. '--'. 'origin'. address url} in: folder.
            self git: #('fetch' '--quiet' '--tags' '--force' '--prune' 'origin') in: folder.
            self git: #('remote' 'set-head' 'origin' '--auto') in: folder].
        ^self checkOut: address in: folder
    ]
    checkOut: address in: folder [
        "git refuses if that would lose a change."
        | commit |
        commit := (self lockedCommitOf: address) ifNil: [self commitFor: address in: folder].
        (self commitNamed: 'HEAD' in: folder) = commit
            ifFalse: [self git: {'checkout'. '--quiet'. '--detach'. commit} in: folder].
        ^commit
    ]
    commitFor: address in: folder [
        "A version that is no branch, tag or commit may be a pattern, such as v1.2.x, for the newest of some tags."
        | version pattern |
        version := address version ifEmpty: ['HEAD'].
        pattern := version copyWithRegex: '(?<=\.)x\b|[?#]' matchesReplacedWith: '*'.
        {'origin/' , version. version}
            , (self git: {'tag'. '--list'. '--sort=-version:refname'. pattern} in: folder) lines
            do: [:each | (self commitNamed: each in: folder) ifNotNil: [:commit | ^commit]].
        ^ProjectError signal: address url , ' has no branch, tag or commit named ' , version
    ]
    commitNamed: name in: folder [
        | command |
        command := self runGit: {'rev-parse'. '--quiet'. '--verify'. name , '^{commit}'} in: folder.
        ^command succeeded ifTrue: [command output trimBoth]
    ]
    git: arguments in: folder [
        | command |
        command := self runGit: arguments in: folder.
        command succeeded ifFalse: [
            ProjectError signal: 'git ' , arguments first , ' failed in ' , folder pathString , ': '
                , command errorOutput trimBoth].
        ^command output
    ]
    runGit: arguments in: folder [
        "A hook that runs me has these set for its own repository."
        #('GIT_DIR' 'GIT_WORK_TREE' 'GIT_INDEX_FILE') do: [:each | OSEnvironment current removeKey: each].
        ^(OSCommand arguments: #('git') , arguments) directory: folder; run
    ]
]
