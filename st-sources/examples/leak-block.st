"A block that captures too much: each Job's callback needs one number, but keeps the whole Dataset to get at it.

    tenure --heap-report heap.html st-sources/examples/leak-block.st [JOBS]"

Object subclass: Dataset [
    | rows |
    <comment: 'I am big, and needed only for a moment.'>

    initialize [ rows := Array new: 5000 withAll: 7 ]
    sum [ ^rows sum ]
]

Object subclass: Job [
    | onDone |
    <comment: 'I work through a Dataset, and can tell the result later.'>

    run [
        | dataset |
        dataset := Dataset new.
        "The leak: the sum should be taken outside the block."
        onDone := ['The sum was ' , dataset sum printString]
    ]
]

finished := (1 to: (Smalltalk arguments at: 1 ifAbsent: ['20']) asInteger) collect: [:each | Job new run].

'How much does a finished Job keep?' displayNl.
finished first retainedSize asMemorySize displayNl.

'Who holds the Datasets?' displayNl.
Dataset instancesByPath printNl.

'What would go if the first block did not capture its Dataset?' displayNl.
Dataset instancesByPath first path last freedIfCut printNl.
