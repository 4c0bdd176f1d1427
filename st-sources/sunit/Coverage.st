Object subclass: Coverage [
    | target excluded files next |
    <comment: 'I count how often each method and statement runs, in the files that load while I am active. Their code is
compiled with a probe before each, which sends countPass to its own number. Dependencies are left alone.'>

    Active := nil.
    Counts := #().

    Coverage class [
        active [ ^Active ]
        startFor: file excluding: folders [
            Smalltalk addToStartUpList: self.
            Active := self new setTarget: file excluded: folders
        ]
        startUp [ Active := nil ]
        countPass: number [ Counts at: number put: (Counts at: number) + 1 ]
    ]

    setTarget: file excluded: folders [
        target := file.
        excluded := folders collect: [:each | each canonicalize pathString , '/'].
        files := OrderedDictionary new.
        next := Counts size + 1
    ]

    instrument: aSourceLoader [
        | path first positions |
        path := aSourceLoader path ifNil: [^self].
        (excluded anySatisfy: [:each | path beginsWith: each]) ifTrue: [^self].
        "A file that is loaded again keeps its counts, and those of its methods that stay."
        (files at: path ifAbsent: [nil]) ifNotNil: [:known |
            (known hasTextOf: aSourceLoader file) ifTrue: [^aSourceLoader addProbesFrom: known firstNumber]].
        first := next.
        positions := aSourceLoader addProbesFrom: first.
        files at: path
            put: (CoveredFile new setPath: path source: aSourceLoader file first: first positions: positions).
        next := first + positions size.
        Counts size < next ifTrue: [Counts := Counts , (Array new: next withAll: 0)]
    ]

    finishOn: aStream [
        "Writes the file for lcov, and a summary by class."
        | byClass |
        Active := nil.
        byClass := Dictionary new.
        target contents: (String streamContents: [:out |
            files do: [:each | each measure: Counts; writeOn: out; addLinesByClassTo: byClass]]).
        self summarize: byClass on: aStream
    ]

    "Private"
    summarize: byClass on: aStream [
        | rows width |
        rows := (byClass associations sorted: [:a :b | a key <= b key]) asArray
            copyWith: 'in all' -> (byClass values flatCollect: #yourself).
        width := rows max: [:each | each key size].
        aStream << 'Lines that ran:'; nl.
        rows do: [:each | | ran |
            ran := each value count: [:count | count > 0].
            aStream << ('  {1} {2:>4}% {3:>6} of {4}'
                format: {each key padRightTo: width. 100 * ran // (each value size max: 1). ran. each value size}); nl]
    ]
]

SmallInteger extend [
    "Private"
    countPass [ Coverage countPass: self ]
]
