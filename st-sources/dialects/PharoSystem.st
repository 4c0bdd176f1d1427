"The parts of Pharo's system that libraries touch in passing."

Object subclass: PackageManifest [
    <comment: 'Pharo''s packages describe themselves to its tools in subclasses of me. Nothing here reads those.'>
]

Object subclass: SystemNavigation [
    <comment: 'I am where code from Pharo and Squeak asks for classes, senders and implementors. Smalltalk has them.'>

    SystemNavigation class >> default [ ^Smalltalk ]
    SystemNavigation class >> new [ ^Smalltalk ]
]

Object subclass: SystemVersion [
    <comment: 'I am the release of Pharo whose names the library follows, for code that chooses its way by that.'>

    SystemVersion class >> current [ ^self new ]

    type [ ^'Pharo' ]
    major [ ^11 ]
    minor [ ^0 ]
    dottedMajorMinor [ ^self major printString , '.' , self minor printString ]
    version [ ^self type , self dottedMajorMinor ]
]

Announcer subclass: SystemAnnouncer [
    <comment: 'In Pharo I tell of changes to classes and methods. Here I announce only what a program gives me.'>

    Instance := nil.

    SystemAnnouncer class >> uniqueInstance [ ^Instance ifNil: [Instance := self new] ]

    suspendAllWhile: aBlock [ ^aBlock value ]
]

Object subclass: SessionManager [
    <comment: 'I put classes on Smalltalk''s start-up and shut-down lists, by name.'>

    Session := nil.

    SessionManager class >> default [ ^self new ]
    SessionManager class >> currentSession [ ^Session ifNil: [Smalltalk addToStartUpList: self. Session := Object new] ]
    SessionManager class >> startUp [ Session := Object new ]

    registerUserClassNamed: name [
        | class |
        class := Namespace current at: name.
        (#(startUp startUp:) anySatisfy: [:each | class respondsTo: each]) ifTrue: [Smalltalk addToStartUpList: class].
        (#(shutDown shutDown:) anySatisfy: [:each | class respondsTo: each])
            ifTrue: [Smalltalk addToShutDownList: class]
    ]
    registerUserClassNamed: name atPriority: priority [ self registerUserClassNamed: name ]
    registerSystemClassNamed: name [ self registerUserClassNamed: name ]
    registerToolClassNamed: name [ self registerUserClassNamed: name ]
    registerNetworkClassNamed: name [ self registerUserClassNamed: name ]
    unregisterClassNamed: name [
        Namespace current at: name
            ifPresent: [:class | Smalltalk removeFromStartUpList: class; removeFromShutDownList: class]
    ]
]

Exception subclass: UnhandledError [
    <comment: 'Elsewhere I wrap an error that nothing has handled. Here that ends its process, so I am never
signaled.'>
]

Object subclass: Metacello [
    | name address |
    <comment: 'I load a project as Pharo''s instructions say to: Metacello new baseline: ''Name''; repository:
''github://OWNER/NAME''; load: #(''Core''). It must be here already, since only --fetch uses the network.'>

    baseline: aString [ name := aString ]
    repository: aString [ address := aString ]
    load [ self load: 'default' ]
    load: parts [
        | entry |
        entry := (BaselineEntry named: name kind: #project) repository: address; loads: parts.
        ProjectLoader new namespace: Namespace current path; loadDependency: entry
    ]

    "There is only one version of a project here."
    onConflict: aBlock [ ]
    onConflictUseIncoming [ ]
    onConflictUseLoaded [ ]
    onUpgrade: aBlock [ ]
    onWarningLog [ ]
]

Exception subclass: Exit [
    | status |
    <comment: 'I ask for the run to end, as command-line programs do in Pharo. Unhandled, I print my text and end it.'>

    Exit class [
        status: anInteger [ ^self new status: anInteger ]
        signalSuccess [ ^(self status: 0) signal ]
        signalSuccess: text [ ^(self status: 0) signal: text ]
        signalFailure [ ^(self status: 1) signal ]
        signalFailure: text [ ^(self status: 1) signal: text ]
    ]

    status [ ^status ifNil: [0] ]
    status: anInteger [ status := anInteger ]
    isSuccess [ ^self status = 0 ]
    defaultAction [
        messageText ifNotNil: [(self isSuccess ifTrue: [stdout] ifFalse: [stderr]) showCr: messageText].
        Smalltalk exit: self status
    ]
]

Object subclass: Model [
    <comment: 'I am the superclass that other Smalltalks offer for objects with dependents. Here any object has those.'>
]
