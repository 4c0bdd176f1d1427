Stream subclass: Generator [
    | block process wanted delivered state element |
    <comment: 'I read what a block yields. The block runs in a process of its own, only while a reader waits for an
element, and an error in it is signalled to that reader. My state is #idle, #ready (with an element), #failed (with an
error) or #ended.'>

    Generator class >> on: aBlock [ ^self new on: aBlock ]
    Generator class >> inject: initial into: aBlock [
        ^self on: [:out | | value |
            value := initial.
            [out yield: value. value := aBlock value: value] repeat]
    ]

    on: aBlock [
        block := aBlock.
        self reset
    ]
    reset [
        self close.
        wanted := Semaphore new.
        delivered := Semaphore new.
        state := #idle
    ]
    close [
        process ifNotNil: [process terminate].
        process := element := nil.
        state := #ended
    ]

    atEnd [
        state == #idle ifTrue: [self produce].
        ^state == #ended
    ]
    peek [ ^self atEnd ifTrue: [nil] ifFalse: [element] ]
    next [
        self atEnd ifTrue: [^nil].
        state := #idle.
        ^element
    ]

    yield: anObject [
        element := anObject.
        state := #ready.
        delivered signal.
        wanted wait.
        ^anObject
    ]
    nextPut: anObject [ ^self yield: anObject ]
    value: anObject [ ^self yield: anObject ]

    "Private"
    produce [
        process ifNil: [process := [self run] fork] ifNotNil: [wanted signal].
        delivered wait.
        state == #failed ifTrue: [state := #ended. element signal]
    ]
    run [
        state := [block value: self. #ended] on: Error do: [:error | element := error copy. error return: #failed].
        process := nil.
        delivered signal
    ]
]
