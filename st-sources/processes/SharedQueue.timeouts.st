SharedQueue extend [
    nextWithin: aDuration [
        "Signals TimedOut if I stay empty so long."
        ^self nextWithin: aDuration onTimeout: [TimedOut signalFor: 'waiting for a queue' after: aDuration]
    ]
    nextWithin: aDuration onTimeout: aBlock [
        | none item |
        none := Object new.
        item := self nextUntil: (Processor deadlineAfter: aDuration) else: none.
        ^item == none ifTrue: [aBlock value] ifFalse: [item]
    ]

    "Private"
    nextUntil: deadline else: anObject [
        <atomic>
        [self isEmpty] whileTrue: [
            (Processor hasReached: deadline) ifTrue: [^anObject].
            available sleepUntil: deadline; consumeSignal].
        ^self next
    ]
]
