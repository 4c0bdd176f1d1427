Object subclass: OSCommand [
    | arguments input directory outputBytes errorBytes status |
    <comment: 'I run another program and wait for it, while other processes go on. My first argument is looked for on
the PATH, and the rest reach the program exactly as they are: there is no shell. A program that a signal ends has the
status 128 plus its number. If the wait is cut short, the program is sent SIGTERM.'>

    OSCommand class >> arguments: strings [ ^self new setArguments: strings ]
    OSCommand class >> run: strings [ ^(self arguments: strings) run ]

    setArguments: strings [
        (strings isString or: [strings isEmpty or: [strings anySatisfy: [:each | each isString not]]])
            ifTrue: [^InvalidArgument signal: 'a command is an Array of Strings, the program and then each argument'].
        arguments := strings asArray.
        input := ''.
        directory := '.'
    ]
    input: aStringOrByteArray [ input := aStringOrByteArray ]
    directory: folder [ directory := folder asFileReference pathString ]

    run [
        "Gives the program my input, and keeps what it writes."
        | ours theirs |
        ours := OrderedCollection new.
        theirs := OrderedCollection new.
        [#('w' 'r' 'r') do: [:mode | self openPipe: mode ours: ours theirs: theirs].
        self start: theirs asArray while: [
            self closeAll: theirs; exchangeThrough: ours]]
            ensure: [self closeAll: theirs. ours do: [:each | each close]]
    ]
    runAttached [
        "The program reads and writes the standard streams of this script."
        stdout flush.
        stdin giveBackUnread.
        self start: #() while: []
    ]

    arguments [ ^arguments ]
    status [ ^status ]
    succeeded [ ^status = 0 ]
    output [ ^outputBytes utf8Decoded ]
    errorOutput [ ^errorBytes utf8Decoded ]
    outputBytes [ ^outputBytes ]

    "Private"
    openPipe: mode ours: streams theirs: descriptors [
        | ends |
        ends := Posix openPipeForWriting: mode = 'w'.
        mode = 'w' ifTrue: [ends := ends reversed].
        descriptors add: ends last.
        streams add: (FileStream on: ends first name: 'the pipe to ' , arguments first mode: mode) binary
    ]
    closeAll: descriptors [ [descriptors isEmpty] whileFalse: [Posix close: descriptors removeLast] ]
    start: descriptors while: aBlock [
        | child |
        [[child := Posix start: arguments in: directory streams: descriptors] valueUninterruptibly.
         aBlock value.
         status := self waitFor: child] ifCurtailed: [child ifNotNil: [self cutShort: child]]
    ]
    exchangeThrough: pipes [
        "All three at once: the program may fill one pipe before it turns to another."
        | done data helpers |
        done := Semaphore new.
        data := input isString ifTrue: [input utf8Encoded] ifFalse: [input asByteArray].
        helpers := {
            [[self feed: pipes first with: data] ensure: [done signal]] fork.
            [[errorBytes := pipes third upToEnd] ensure: [done signal]] fork}.
        [outputBytes := pipes second upToEnd. done wait; wait] ifCurtailed: [helpers do: [:each | each terminate]]
    ]
    feed: pipe with: bytes [
        "A program need not read all of its input."
        [[pipe nextPutAll: bytes; flush] ensure: [pipe release]]
            on: FileException do: [:error | error cause == #EPIPE ifFalse: [error pass]]
    ]
    waitFor: child [
        | ending |
        ^[ending := Posix watchChild: child.
          [(Posix statusOfChild: child) ifNotNil: [:code | ^code]. Processor waitToRead: ending] repeat]
            ensure: [ending ifNotNil: [Posix close: ending]]
    ]
    cutShort: child [
        "Someone must still wait for it, or it would linger as a zombie."
        Posix terminateChild: child.
        [[self waitFor: child] on: FileException do: []] forkAt: Processor lowIOPriority named: 'reaper'
    ]
]
