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
"=> How much does a finished Job keep?"
"=> 39 KB"

'Who holds the Datasets?' displayNl.
Dataset instancesByPath printNl.
"=> Who holds the Datasets?"
"=> Objects  Bytes  Held by"
"=>      20    320  finished -> an Array[1] -> a Job.onDone -> [] in Job>>run.dataset"

'What would go if the first block did not capture its Dataset?' displayNl.
Dataset instancesByPath first path last freedIfCut printNl.
"=> What would go if the first block did not capture its Dataset?"
"=> Instances   Bytes  Class"
"=>         1  40,016  Array"
"=>         1      16  Dataset"
"=>         2  40,032  in all"
