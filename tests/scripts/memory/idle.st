"Garbage is collected and given back while the program waits."
garbage := (1 to: 400) collect: [:each | ByteArray new: 100000].
garbage := nil.
[ObjectMemory current largeBytes > 10000000] whileTrue: [(Delay forMilliseconds: 1) wait].
'reclaimed' displayNl. "=> reclaimed"

MemoryPolicy subclass: WatchfulPolicy [
    | done |
    done [ ^done ifNil: [done := Semaphore new] ]
    idleLoopAction [ self done signal ]
]
ObjectMemory installMemoryPolicy: WatchfulPolicy new.
ObjectMemory currentMemoryPolicy done wait.
'idle' displayNl. "=> idle"
