Object subclass: SharedQueue [
    | items available |
    <comment: 'I pass objects from some processes to others, in order. A reader waits while I am empty. My methods are
atomic, so I need no lock, and a reader that is interrupted has taken nothing.'>

    SharedQueue class >> new: capacity [ ^self new ]

    initialize [
        items := OrderedCollection new.
        available := Semaphore new
    ]

    nextPut: anObject [
        <atomic>
        items addLast: anObject.
        available isEmpty ifFalse: [available signal].
        ^anObject
    ]
    nextPutAll: aCollection [ aCollection do: [:each | self nextPut: each] ]
    next [
        <atomic>
        [items isEmpty] whileTrue: [available sleepUntil: nil; consumeSignal].
        ^items removeFirst
    ]
    nextOrNil [ <atomic> ^items isEmpty ifFalse: [items removeFirst] ]
    peek [ <atomic> ^items isEmpty ifFalse: [items first] ]
    size [ <atomic> ^items size ]
    isEmpty [ ^self size = 0 ]
    notEmpty [ ^self size > 0 ]

    "Private"
    forgetOldSignals [ <migration> [available consumeSignal] whileTrue ]
]
