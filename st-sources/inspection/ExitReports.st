HeapTool subclass: ExitReports [
    | heapReport heapFile profiler stacksFile reportsAllocations hasFailed |
    <comment: 'I am the reports that the command line has asked for, which are written when the run ends. A saved image
does not remember them.'>
    Current := nil.

    ExitReports class [
        current [
            Smalltalk addToStartUpList: self.
            ^Current ifNil: [Current := self new]
        ]
        startUp [ Current := nil ]
        finish [
            "Answers whether all were written."
            | reports |
            reports := Current ifNil: [^true].
            Current := nil.
            ^reports finish
        ]
        noteShortage: anOutOfMemory [ Current ifNotNil: [Current noteShortage: anOutOfMemory] ]
    ]

    initialize [ reportsAllocations := hasFailed := false ]

    reportHeapTo: path [
        heapFile := self writable: path.
        heapReport := (HeapReport since: HeapCensus take) includeAllFrames.
        ObjectMemory sampleAllocations
    ]
    profileTo: pathOrNil [
        stacksFile := pathOrNil ifNotNil: [self writable: pathOrNil].
        profiler := Profiler new start
    ]
    profileAllocationsTo: pathOrNil [
        stacksFile := pathOrNil ifNotNil: [self writable: pathOrNil].
        reportsAllocations := true.
        ObjectMemory sampleAllocations
    ]

    noteShortage: anOutOfMemory [
        "Now, while the frames still hold what filled the heap."
        heapReport ifNotNil: [heapReport failure: anOutOfMemory. self writeHeapReport]
    ]
    finish [
        profiler ifNotNil: [self guard: [self report: profiler stop]].
        reportsAllocations ifTrue: [self guard: [self report: (AllocationProfile takeWithAsker: false)]].
        heapReport ifNotNil: [self writeHeapReport].
        ^hasFailed not
    ]

    "Private"
    report: aCallTree [
        aCallTree report.
        stacksFile ifNotNil: [aCallTree writeFoldedStacksTo: stacksFile]
    ]
    writeHeapReport [
        | report |
        report := heapReport.
        heapReport := nil.
        "A full heap may raise its alarm once more when the program's last objects are tenured."
        self guard: [[report writeTo: heapFile] on: OutOfMemory do: [report writeTo: heapFile]]
    ]
    writable: path [
        "Better to hear of a mistyped folder before a long run than after it."
        | file |
        file := path asFileReference asAbsolute.
        file parent isDirectory ifFalse: [FileException signal: 'There is no folder for ' , path].
        ^file
    ]
    guard: aBlock [
        aBlock on: Error do: [:error |
            stderr << 'A report could not be written: ' << error messageText; nl.
            hasFailed := true]
    ]
]
