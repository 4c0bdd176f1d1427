Object subclass: Coroutine [
    | stack |
    <comment: 'I am a block with a stack of its own. It runs on top of whichever process resumes me, as if that had
called it, until I am suspended or it ends. If that process is interrupted, I am suspended where I stand.'>

    Coroutine class >> on: aBlock [ ^self new beginWith: aBlock ]

    isSuspended [ ^stack class == StackChunk ]
    isFinished [ ^stack isNil ]
    runner [ "The process that I am running in, or nil." ^self isSuspended ifFalse: [stack] ]

    resume [ "Answers whether I was suspended, once I am again or have ended." ^(self resumeWith: nil) ~~ #refused ]
    resumeWith: aBlockOrNil [
        "The block runs in me first."
        <primitive: 'resumeCoroutine'>
        ^#refused
    ]
    suspend [
        <primitive: 'suspendCoroutine'>
        self error: 'A generator can yield only from within its own block, and in the process that reads it'
    ]

    "Private"
    beginWith: aBlock [ <primitive: 'beginCoroutine' error: why> ^self primitiveFailed: why ]
]
