"What a class can say about how its instances are saved in an ObjectFile, or sent to and from a Worker."

Object extend [
    migrateFrom: savedVariables [
        "I have been loaded, and my class has gained or lost variables since I was saved. The Dictionary has all that I
        had then, by name."
    ]
    postLoad [ "I have been loaded or received, and can fill my transient variables again." ]

    "Private"
    nameInGraphs [ "That of a global, if I exist only once." ^nil ]
]

Behavior extend [
    transientVariables [ "Names of instance variables that are not saved or sent, besides my superclasses'." ^#() ]

    "Private"
    graphKind [
        "How my instances' elements are written; see GraphLayout. Nil if they cannot be copied."
        self isBits ifTrue: [^#bits].
        ^self isCopiable ifTrue: [#slots]
    ]
]

"These are written as their names."
Class extend [ nameInGraphs [ ^self globalName ] ]
Namespace extend [ nameInGraphs [ ^path ] ]
SystemDictionary extend [ nameInGraphs [ ^#Smalltalk ] ]
ProcessorScheduler extend [ nameInGraphs [ ^#Processor ] ]
TranscriptStream extend [ nameInGraphs [ ^#Transcript ] ]
StandardStream extend [ nameInGraphs [ ^name asSymbol ] ]

"These belong to one run. So do those that the VM makes or relies on, such as processes and pointers."
BufferedStream class extend [ graphKind [ ^nil ] ]
SocketEndpoint class extend [ graphKind [ ^nil ] ]
RunningCommand class extend [ graphKind [ ^nil ] ]
Sqlite class extend [ graphKind [ ^nil ] ]
SqliteStatement class extend [ graphKind [ ^nil ] ]
CLibrary class extend [ graphKind [ ^nil ] ]
CCallback class extend [ graphKind [ ^nil ] ]
HostFunction class extend [ graphKind [ ^nil ] ]
Context class extend [ graphKind [ ^nil ] ]
Generator class extend [ graphKind [ ^nil ] ]
Future class extend [ graphKind [ ^nil ] ]
Mutex class extend [ graphKind [ ^nil ] ]
SharedQueue class extend [ graphKind [ ^nil ] ]

Exception class extend [ transientVariables [ ^#(handlerMark resumption replacement signalerContext signaler) ] ]
Ephemeron extend [ postLoad [ self mourns: true ] ]
