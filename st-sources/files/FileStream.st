Stream subclass: FileStream [
    | name descriptor mode binary input output replacing |
    <comment: 'I read or write a file, a pipe or a terminal, as UTF-8 text or as bytes. My position counts bytes. I have
an input or an output buffer, never both, and none until I am used. I am flushed at exit, closed if I am dropped, and
come back closed in a saved image. While replacing, I empty my file before my first write, unless I am positioned
first.'>

    OpenStreams := nil.

    "Modes, as for fopen."
    FileStream class >> read [ ^'r' ]
    FileStream class >> write [ ^'w' ]
    FileStream class >> append [ ^'a' ]
    FileStream class >> readWrite [ ^'r+' ]
    FileStream class >> create [ ^'w+' ]

    FileStream class >> open: file mode: mode [
        | path |
        (#('r' 'r+' 'w' 'w+' 'a' 'a+' 'c' 'c+' 'wx' 'w+x') includes: mode)
            ifFalse: [^InvalidArgument signal: mode printString , ' is not a mode to open a file in'].
        path := file asFileReference pathString.
        ^self on: (Posix open: path mode: mode) name: path mode: mode
    ]
    FileStream class >> open: file mode: mode ifFail: aBlock [
        ^[self open: file mode: mode] on: FileException do: [:error | aBlock value]
    ]
    FileStream class >> on: descriptor name: name mode: mode [
        ^(self new setDescriptor: descriptor name: name mode: mode) register
    ]

    FileStream class >> read: file [ ^self open: file mode: 'r' ]
    FileStream class >> read: file type: type [ ^(self read: file) externalType: type ]
    FileStream class >> write: file [ ^self write: file mode: #create ]
    FileStream class >> write: file mode: how [ ^self write: file mode: how check: false type: #text ]
    FileStream class >> write: file mode: how check: checking type: type [
        "When checking, #create needs the file to be new, and #append and #truncate need it to exist."
        | mode |
        mode := #('w' 'a' 'w') at: (#(create append truncate) indexOf: how)
            ifAbsent: [^InvalidArgument signal: how printString , ' is not #create, #append or #truncate'].
        checking ifTrue: [how == #create
            ifTrue: [mode := 'wx']
            ifFalse: [Posix resolve: file asFileReference pathString]].
        ^(self open: file mode: mode) externalType: type
    ]

    FileStream class >> fileNamed: file [ ^self open: file mode: 'c+' ]
    FileStream class >> oldFileNamed: file [ ^self open: file mode: 'r+' ]
    FileStream class >> newFileNamed: file [ ^self open: file mode: 'w+x' ]
    FileStream class >> forceNewFileNamed: file [ ^self open: file mode: 'w+' ]
    FileStream class >> readOnlyFileNamed: file [ ^self read: file ]
    FileStream class >> fileNamed: file do: aBlock [ ^(self fileNamed: file) closeAfter: aBlock ]
    FileStream class >> oldFileNamed: file do: aBlock [ ^(self oldFileNamed: file) closeAfter: aBlock ]
    FileStream class >> newFileNamed: file do: aBlock [ ^(self newFileNamed: file) closeAfter: aBlock ]
    FileStream class >> forceNewFileNamed: file do: aBlock [ ^(self forceNewFileNamed: file) closeAfter: aBlock ]
    FileStream class >> readOnlyFileNamed: file do: aBlock [ ^(self read: file) closeAfter: aBlock ]

    FileStream class >> stdin [ ^stdin ]
    FileStream class >> stdout [ ^stdout ]
    FileStream class >> stderr [ ^stderr ]
    FileStream class >> fileIn: file [ ^Namespace current fileIn: file asFileReference pathString ]

    FileStream class >> closeDropped [
        "Answers whether any were."
        | before |
        before := self openCount.
        ObjectMemory globalGarbageCollect.
        Processor finalizeCycle.
        ^self openCount < before
    ]
    FileStream class >> openCount [ ^self openStreams size ]
    FileStream class >> openStreams [
        ^OpenStreams ifNil: [
            Smalltalk addToShutDownList: FileStream; addToStartUpList: FileStream.
            OpenStreams := WeakSet new]
    ]
    FileStream class >> shutDown [ self flushAll: self openStreams asArray readStream ]
    FileStream class >> flushAll: streams [
        "One that fails does not keep the rest from their turn."
        [streams do: [:each | each flush]] ifCurtailed: [self flushAll: streams]
    ]
    FileStream class >> startUp [ self openStreams asArray do: [:each | each forgetFile] ]

    name [ ^name ]
    fullName [ ^name asFileReference fullName ]
    printOn: aStream [ super printOn: aStream. aStream nextPut: $(; nextPutAll: name; nextPut: $) ]
    isReadable [ ^(mode includes: $r) or: [mode includes: $+] ]
    isWritable [ ^mode ~= 'r' ]
    isTerminal [ ^Posix isTerminal: descriptor ]

    binary [ binary := true ]
    text [ binary := false ]
    ascii [ self text ]
    isBinary [ ^binary ]
    isText [ ^binary not ]
    externalType [ ^binary ifTrue: [#binary] ifFalse: [#text] ]
    externalType: type [ binary := type == #binary ]
    collectionSpecies [ ^binary ifTrue: [ByteArray] ifFalse: [String] ]

    "Reading"
    atEnd [
        (input == nil and: [self isReadable not and: [self isOpen]]) ifTrue: [^true].
        ^binary ifTrue: [self input atEnd] ifFalse: [self input atEndOfText]
    ]
    next [ ^binary ifTrue: [self input nextByte] ifFalse: [self input nextCharacter] ]
    peek [ ^binary ifTrue: [self input peekByte] ifFalse: [self input peekCharacter] ]
    next: count [ ^binary ifTrue: [self input nextBytes: count] ifFalse: [self input nextText: count upTo: nil] ]
    upToEnd [ ^self next: SmallInteger maxVal ]
    upTo: delimiter [
        binary ifTrue: [^super upTo: delimiter].
        ^self input nextText: SmallInteger maxVal
            upTo: (delimiter == Character cr ifTrue: [Character lf] ifFalse: [delimiter])
    ]
    nextLine [
        binary ifTrue: [^self error: name , ' is binary, and has no lines'].
        ^self input nextLine
    ]
    contents [
        "All of a file, wherever I am in it; the rest of a pipe."
        | position |
        self isPositionable ifFalse: [^self upToEnd].
        self isReadable ifFalse: [
            self flush.
            ^(FileStream read: name type: self externalType) closeAfter: [:file | file upToEnd]].
        position := self position.
        ^[self reset; upToEnd] ensure: [self position: position]
    ]

    "Writing"
    nextPut: element [
        (binary and: [element isInteger])
            ifTrue: [self output putAll: (ByteArray with: element)]
            ifFalse: [self output put: element].
        ^element
    ]
    nextPutAll: aCollection [
        (aCollection isString or: [aCollection class == ByteArray]) ifFalse: [^super nextPutAll: aCollection].
        self output putAll: aCollection.
        ^aCollection
    ]
    flush [
        replacing ifTrue: [self output].
        output ifNotNil: [output flush]
    ]
    freshLine [ "Ends the line that I have begun to write, if there is one." self output isMidLine ifTrue: [self nl] ]
    truncate [ self truncate: self position ]
    truncate: size [
        self flush; moveTo: (self position min: size).
        self check: (Posix truncate: self descriptor to: size) doing: 'truncate'
    ]

    "Positioning"
    isPositionable [ ^(self check: (Posix sizeOf: self descriptor) doing: 'examine') notNil ]
    position [
        input ifNotNil: [^input position].
        output ifNotNil: [output flush].
        ^(Posix positionOf: self descriptor) ifNil: [0]
    ]
    position: position [
        replacing := false.
        (input notNil and: [input moveTo: position]) ifFalse: [self moveTo: position]
    ]
    size [
        output ifNotNil: [output flush].
        ^(self check: (Posix sizeOf: self descriptor) doing: 'examine')
            ifNil: [self error: name , ' is not a file, and has no size']
    ]
    isEmpty [ ^self isPositionable ifTrue: [self size = 0] ifFalse: [self atEnd] ]
    reset [ self position: 0 ]
    setToEnd [ self position: self size ]
    skip: count [
        count >= 0 ifTrue: [self next: count. ^self].
        binary ifTrue: [^self position: (self position + count max: 0)].
        count negated timesRepeat: [self backOneCharacter]
    ]

    "Closing"
    closed [ ^descriptor isNil ]
    isOpen [ ^self closed not ]
    close [ self closed ifFalse: [[self flush] ensure: [self release]] ]
    closeAfter: aBlock [ ^[aBlock value: self] ensure: [self close] ]
    contentsOfEntireFile [ ^self closeAfter: [:file | file contents] ]
    finalize [ self close ]
    shallowCopy [ ^self ]

    "For my buffers"
    descriptor [
        ^descriptor ifNil: [(FileException causedBy: #EBADF on: name) signal: name , (mode isEmpty
            ifTrue: [' was open when this image was saved, and is closed now']
            ifFalse: [' is closed'])]
    ]
    aboutToRead [ ]
    writeFailed: why [ Posix cannot: 'write' on: name because: why ]

    "Private"
    setDescriptor: anInteger name: aString mode: letters [
        descriptor := anInteger.
        name := aString.
        mode := letters.
        binary := replacing := false.
        (mode includes: $a) ifTrue: [Posix seek: descriptor to: (Posix sizeOf: descriptor)]
    ]
    register [
        FileStream openStreams add: self.
        self addToBeFinalized
    ]
    beReplacing [ replacing := self isPositionable ]
    input [ ^input ifNil: [self startReading] ]
    output [ ^output ifNil: [self startWriting] ]
    startReading [
        self descriptor; allow: self isReadable doing: 'reading'; flush.
        output := nil.
        ^input := InputBuffer new file: self at: self position
    ]
    startWriting [
        self descriptor; allow: self isWritable doing: 'writing'.
        (input notNil and: [self isPositionable]) ifTrue: [self moveTo: self position].
        input := nil.
        replacing ifTrue: [replacing := false. self truncate: 0].
        ^output := self newOutputBuffer file: self
    ]
    newOutputBuffer [ ^(self isTerminal ifTrue: [LineOutputBuffer] ifFalse: [OutputBuffer]) new ]
    moveTo: position [
        output ifNotNil: [output flush].
        self check: (Posix seek: self descriptor to: position) doing: 'move in'.
        input ifNotNil: [input file: self at: position]
    ]
    backOneCharacter [
        "Over the bytes of one UTF-8 sequence, or both of a CRLF."
        | byte |
        [self position = 0 ifTrue: [^self].
        byte := (self position: self position - 1; input) peekByte.
        byte between: 16r80 and: 16rBF] whileTrue.
        (byte = 10 and: [self position > 0]) ifFalse: [^self].
        (self position: self position - 1; input) peekByte = 13 ifFalse: [input nextByte]
    ]
    allow: allowed doing: use [
        allowed ifFalse: [(FileException causedBy: #EBADF on: name) signal: name , ' is not open for ' , use]
    ]
    check: result doing: verb [
        ^result isSymbol ifTrue: [Posix cannot: verb on: name because: result] ifFalse: [result]
    ]
    release [
        | old |
        old := descriptor.
        self unregister; check: (Posix close: old) doing: 'close'
    ]
    forgetFile [
        self unregister.
        mode := ''
    ]
    unregister [
        descriptor := input := output := nil.
        replacing := false.
        FileStream openStreams remove: self ifAbsent: [].
        self removeToBeFinalized
    ]
]

"Squeak's name."
StandardFileStream := FileStream.
