Object subclass: ParallelMap [
    | block items results handedOut workers |
    <comment: 'I evaluate a block for each of some items, with a Worker for each core. Every Worker has all the items
from the start, and is told which to do next. Shares get smaller towards the end, so that uneven work ends evenly.'>

    "True in my Workers, where the cores are busy already."
    IsBusy := false.

    ParallelMap class [
        "Private"
        collect: aBlock from: aCollection [
            "Only collect: knows which elements it visits, and what it makes of the results."
            | original items results |
            IsBusy ifTrue: [^aCollection collect: aBlock].
            original := aCollection copy.
            items := OrderedCollection new.
            original collect: [:each | items addLast: each].
            results := (self new setBlock: aBlock items: items asArray) run readStream.
            ^original collect: [:each | results next]
        ]
    ]

    "Private"
    setBlock: aBlock items: anArray [
        block := aBlock.
        items := anArray.
        handedOut := 0
    ]
    run [
        | ended feeders |
        items isEmpty ifTrue: [^#()].
        ended := SharedQueue new.
        workers := feeders := #().
        [workers := Worker start: (Smalltalk processorCount min: items size) running: [:inbox | self serve: inbox].
         results := Array new: items size.
         feeders := workers collect: [:each | self forkFeederFor: each reportingTo: ended].
         workers size timesRepeat: [ended next ifNotNil: [:exception | VirtualMachine refuse: exception]]]
            ensure: [self stop: feeders].
        ^results
    ]
    stop: feeders [
        "The first failure stands for all."
        feeders do: [:each | each terminate].
        Worker stopAll: workers.
        workers do: [:each | each forgetFailure]
    ]

    forkFeederFor: aWorker reportingTo: aQueue [
        ^[Processor activeProcess failureAction: [:exception |
              aQueue nextPut: exception copy.
              Processor terminateActive].
          self feed: aWorker.
          aQueue nextPut: nil] fork
    ]
    feed: aWorker [
        [handedOut < items size] whileTrue: [| share |
            share := self nextShare.
            aWorker send: share.
            results replaceFrom: share first to: share last with: aWorker next startingAt: 1].
        aWorker close; result
    ]
    nextShare [
        | size |
        size := (items size - handedOut) // (8 * workers size) max: 1.
        ^handedOut + 1 to: (handedOut := handedOut + size)
    ]
    serve: inbox [
        IsBusy := true.
        inbox do: [:share | inbox send: (share collect: [:index | block value: (items at: index)])].
        ^nil
    ]
]

Collection extend [
    parallelCollect: aBlock [
        "As collect:, on all cores. The block runs in Workers, so its results are copies and its side effects are lost."
        ^ParallelMap collect: aBlock from: self
    ]
]
