"Usage: tenure memory.st NAME
Measures the collector, images or the heap tools at a large size. NAME is one of the methods of MemoryBenchmarks."
Object subclass: MemoryBenchmarks [
    | held |

    "The longest pause while something awkward is alive, and then while it dies."
    deepStack [ self at: 1000000 do: [self churn: 'alive']. self churn: 'dead' ]
    manyProcesses [ self pausesWith: [Semaphore new in: [:gate | 100000 timesRepeat: [[gate wait] forkAt: 50]. gate]] ]
    hugeArray [
        self pausesWith: [| array |
            array := Array new: 50000000.
            1 to: array size by: 50 do: [:index | array at: index put: Object new].
            array]
    ]
    weakTable [
        | table |
        table := WeakIdentityKeyDictionary new.
        self pausesWith: [(1 to: 1000000) collect: [:each | Object new in: [:key | table at: key put: each. key]]]
    ]

    cache [
        "A gigabyte of mixed sizes loses four entries in five. The program goes on reading, and renewing the rest."
        | random work |
        random := Random seed: 1.
        work := [:index | {index. ByteArray new: (32 << (random nextInteger: 7) - (random nextInteger: 48))}].
        held := (1 to: 900000) collect: work.
        self report: 'MB resident when full' is: (self status: 'VmRSS').
        1 to: held size do: [:index | random next < 0.8 ifTrue: [held at: index put: nil]].
        self report: 'worst pause in ms' is: (self worstGapFor: 30 seconds doing: [| index |
            index := random nextInteger: held size.
            (held at: index) ifNotNil: [:entry |
                (random nextInteger: 100) = 1
                    ifTrue: [held at: index put: (work value: index)]
                    ifFalse: [entry last copy]].
            self tree: 3]).
        self report: 'MB resident afterwards' is: (self status: 'VmRSS').
        self report: 'over what is alive' is: (self status: 'VmRSS') * 1048576 / HeapCensus take totalBytes.
        self report: 'full collections' is: ObjectMemory current fullCollections
    ]
    clock [ self report: 'worst gap in ms, with nothing to do' is: (self worstGapFor: 3 seconds doing: []) ]

    compaction [
        | from to move |
        from := ByteArray new: 200000000 withAll: 1.
        to := from copy.
        move := self bestOf: [to replaceFrom: 1 to: to size with: from startingAt: 1].
        from := to := nil.
        held := self forestOf: 131072.
        Smalltalk garbageCollect.
        1 to: held size by: 2 do: [:index | held at: index put: nil].
        self report: 'compaction over a move of 200 MB' is: (self secondsFor: [ObjectMemory compactMemory]) / move
    ]
    release [
        held := self forestOf: 700000.
        self report: 'MB resident when alive' is: (self status: 'VmRSS').
        held := nil.
        Smalltalk garbageCollect.
        self report: 'MB resident afterwards' is: (self status: 'VmRSS')
    ]

    "Leaves nothing behind, but needs 2 GB in the current folder."
    image [
        | collection before save copy synced load |
        held := self forestOf: 350000.
        collection := self bestOf: [Smalltalk garbageCollect].
        before := self status: 'VmHWM'.
        save := self bestOf: [(Smalltalk snapshot: 'large.image') ifTrue: [Smalltalk exit]].
        copy := self bestOf: [OSCommand run: #('cp' '--reflink=never' 'large.image' 'copy.image')]
            after: [self removeCopy].
        synced := self bestOf: [OSCommand run: #('sh' '-c' 'cp --reflink=never large.image copy.image; sync')]
            after: [self removeCopy].
        self report: 'growth of peak memory in saving' is: (self status: 'VmHWM') / before.
        held := nil.
        Smalltalk garbageCollect.
        load := self bestOf: [OSCommand run: {'/proc/self/exe'. '-i'. 'large.image'}].
        self report: 'image, GB' is: 'large.image' asFileReference size / 1e9.
        self report: 'load over cp' is: load / copy.
        self report: 'save over twice cp and sync, plus a collection' is: save / (2 * synced + collection).
        'large.image' asFileReference delete
    ]

    "On 10 million objects, over the time of a full collection."
    tools [
        | collection before |
        held := self forestOf: 78740.
        collection := self bestOf: [Smalltalk garbageCollect].
        before := self status: 'VmHWM'.
        self report: 'census' is: (self bestOf: [HeapCensus take]) / collection.
        self report: 'path' is: (self bestOf: [held last last last last last last last pathFromRoots]) / collection.
        self report: 'retained size' is: (self bestOf: [held retainedSize]) / collection.
        self report: 'largest retainers' is: (self bestOf: [ObjectMemory largestRetainers]) / collection.
        self report: 'bytes of working memory an object' is: (self status: 'VmHWM') - before * 1048576 / 1e7
    ]

    "Private"
    tree: depth [ ^depth = 0 ifTrue: [Array new: 2] ifFalse: [{self tree: depth - 1. self tree: depth - 1}] ]
    forestOf: count [ ^(1 to: count) collect: [:each | self tree: 6] ]
    at: depth do: aBlock [ depth = 0 ifTrue: [aBlock value] ifFalse: [self at: depth - 1 do: aBlock] ]

    pausesWith: aBlock [
        held := aBlock value.
        self churn: 'alive'.
        held := nil.
        self churn: 'dead'
    ]
    churn: label [
        "Replaces 25 MB of trees until two global collections have begun and ended."
        | forest goal worst last |
        forest := self forestOf: 8192.
        goal := ObjectMemory current globalCollections + 3.
        worst := 0.
        [ObjectMemory current globalCollections < goal] whileTrue: [
            last := Time microsecondClockValue.
            1 to: forest size do: [:index | | now |
                forest at: index put: (self tree: 6).
                worst := worst max: (now := Time microsecondClockValue) - last.
                last := now]].
        self report: 'worst pause in ms, ' , label is: worst / 1000
    ]

    worstGapFor: aDuration doing: aBlock [
        | worst last end |
        worst := 0.
        end := (last := Time microsecondClockValue) + (aDuration asSeconds * 1000000).
        [last < end] whileTrue: [| now |
            aBlock value.
            worst := worst max: (now := Time microsecondClockValue) - last.
            last := now].
        ^worst / 1000
    ]

    removeCopy [ 'copy.image' asFileReference delete. OSCommand run: #('sync') ]
    secondsFor: aBlock [ ^(Time microsecondsToRun: aBlock) / 1000000 ]
    bestOf: aBlock [ ^self bestOf: aBlock after: [] ]
    bestOf: aBlock after: tidyBlock [ ^(1 to: 3) min: [:each | [self secondsFor: aBlock] ensure: tidyBlock] ]
    status: field [
        "In MB."
        ^('/proc/self/status' asFileReference contents lines detect: [:each | each beginsWith: field]) asInteger / 1024
    ]
    report: name is: figure [ (name , ': ' , (figure printShowingDecimalPlaces: 2)) displayNl ]
]

MemoryBenchmarks new perform: Smalltalk arguments first asSymbol
