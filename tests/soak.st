"Usage: tenure soak.st SECONDS
Mixes processes, finalization, redefinition, sockets, Workers, callbacks from C and snapshots, and fails if memory,
descriptors or threads creep up. Run it with --max-heap 96M."
Object subclass: Job [
    | number payload |
    Finalized := 0.
    Job class >> finalized [ ^Finalized ]
    number: anInteger [ number := anInteger. payload := Array new: anInteger \\ 300 ]
    weight [ ^number ]
    finalize [ Finalized := Finalized + 1 ]
]

Object subclass: Soak [
    | folder random recent cache rounds server echo sort |

    folder: aReference [
        folder := aReference.
        random := Random seed: 1.
        recent := Array new: 20000.
        cache := WeakKeyDictionary new.
        rounds := 0.
        server := HttpServer port: 0.
        server post: '/sort' do: [:request | self sortInC: request json]; start.
        echo := Worker run: [:inbox | inbox do: [:each | inbox send: each]].
        sort := CLibrary process function: 'void qsort(void *, size_t, size_t, int (*)(int32_t *, int32_t *))'
    ]
    rounds [ ^rounds ]

    round [
        rounds := rounds + 1.
        self passJobs; abandonProcesses; dropFiles; redefine; churnLargeObjects.
        rounds \\ 10 = 1 ifTrue: [self dropConnections; useEverythingAtOnce].
        rounds \\ 10 = 0 ifTrue: [Smalltalk snapshot: (folder / 'soak.image') pathString]
    ]
    passJobs [
        | queue total |
        queue := SharedQueue new.
        4 timesRepeat: [[1 to: 5000 do: [:each | queue nextPut: (Job new number: each)]] fork].
        total := 0.
        20000 timesRepeat: [| job |
            job := recent at: (random nextInteger: recent size) put: queue next.
            job weight \\ 20 = 0 ifTrue: [cache at: job addToBeFinalized put: job weight printString].
            total := total + job weight].
        self assert: total = (4 * (1 to: 5000) sum)
    ]
    abandonProcesses [
        | sleepers |
        sleepers := (1 to: 50) collect: [:each | [[(Delay forSeconds: 60) wait] ensure: [nil]] fork].
        50 timesRepeat: [[Semaphore new wait] fork. (Generator inject: 1 into: [:n | n + 1]) next].
        (Delay forMilliseconds: 1) wait.
        sleepers do: #terminate
    ]
    dropFiles [ 20 timesRepeat: [(folder / 'dropped.txt') writeStream print: rounds] ]
    redefine [
        Job compile: ('weight ^number + {1} - {1}' format: {rounds}).
        rounds odd ifTrue: [Job addInstVarName: 'extra'] ifFalse: [Job removeInstVarName: 'extra'].
        (Object subclass: ('Passing' , rounds printString) asSymbol) in: [:class |
            class compile: ('sum{1} ^(1 to: 20000) sum: [:n | n + {1}]' format: {rounds}).
            class new perform: class selectors first.
            class removeFromSystem]
    ]
    churnLargeObjects [ 5 timesRepeat: [ByteArray new: 100000 + (random nextInteger: 2000000)] ]
    useEverythingAtOnce [
        "A Worker asks the server, whose handler waits for another Worker within a callback from C."
        | numbers url worker |
        numbers := (1 to: 20) collect: [:each | random nextInteger: 1000].
        url := server url , '/sort'.
        worker := Worker run: [(HttpClient post: url json: numbers) json].
        self assert: worker result = numbers asArray sorted.
        (Worker run: [:inbox | inbox next]) terminate.
        self assert: ([(1 to: 4) parallelCollect: [:each | 1 / (each - 4)]] on: ZeroDivide do: [:error | nil]) isNil
    ]
    sortInC: numbers [
        | array |
        array := IntegerArray withAll: numbers.
        sort value: array value: array size value: 4 value: [:a :b | (echo send: a value - b value; next)].
        ^array asArray
    ]
    dropConnections [
        10 timesRepeat: [(Socket host: '127.0.0.1' port: server port) nextPutAll: 'POST /sort HT'; flush; close]
    ]

    "Kilobytes resident, bytes alive, descriptors and threads."
    measure [
        2 timesRepeat: [Smalltalk garbageCollect. Processor finalizeCycle].
        ^{('/proc/self/statm' asFileReference contents substrings at: 2) asInteger * 4.
            ObjectMemory current liveBytes. '/proc/self/fd' asFileReference children size.
            '/proc/self/task' asFileReference children size}
    ]
]

seconds := Smalltalk arguments first asInteger.
folder := (FileLocator temp / ('tenure-soak-' , Time microsecondClockValue printString)) ensureCreateDirectory.
soak := Soak new folder: folder.
samples := [(1 to: 10) collect: [:tenth | | end |
    end := Time millisecondClockValue + (seconds * 100).
    [soak round. soak rounds even and: [Time millisecondClockValue >= end]] whileFalse.
    soak measure in: [:sample |
        ('{1} KB resident, {2} bytes alive, {3} descriptors, {4} threads' format: sample) displayNl. sample]]]
        ensure: [folder deleteAll].
('{1} rounds, {2} objects finalized' format: {soak rounds. Job finalized}) displayNl.

"The first half is for warming up."
#('resident memory' 'the heap' 'the count of descriptors' 'the count of threads') withIndexDo: [:name :index |
    (samples last at: index) > (((samples first: 5) collect: [:each | each at: index]) max * 1.25 + 2)
        ifTrue: [Error signal: name , ' keeps growing']].
