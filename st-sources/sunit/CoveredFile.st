Object subclass: CoveredFile [
    | path source firstNumber positions survey counts lines |
    <comment: 'I am the probes in one source file. A line counts as often as the probe on it that was passed most. A
method''s own probe is at its pattern.'>

    setPath: aString source: aSourceFile first: number positions: anArray [
        path := aString.
        source := aSourceFile.
        firstNumber := number.
        positions := anArray
    ]

    firstNumber [ ^firstNumber ]
    hasTextOf: aSourceFile [ ^source bytes = aSourceFile bytes ]

    measure: allCounts [
        survey := source survey.
        counts := Dictionary new.
        lines := Dictionary new.
        positions withIndexDo: [:position :index | | count line |
            count := counts at: position put: (allCounts at: firstNumber + index - 1).
            line := survey lineAt: position.
            lines at: line put: (count max: (lines at: line ifAbsent: [0]))]
    ]
    writeOn: out [
        "As a record of lcov's. A comma would end a function's name."
        | methods nameOf |
        lines isEmpty ifTrue: [^self].
        methods := survey parts select: [:each | each isMethod and: [counts includesKey: each start]].
        nameOf := [:method | method printString copyReplaceAll: ',' with: '(comma)'].
        out << 'TN:'; nl; << 'SF:' << path; nl.
        methods do: [:each | out << 'FN:' << (survey lineAt: each start) << ',' << (nameOf value: each); nl].
        methods do: [:each | out << 'FNDA:' << (counts at: each start) << ',' << (nameOf value: each); nl].
        out << 'FNF:' << methods size; nl; << 'FNH:' << (methods count: [:each | (counts at: each start) > 0]); nl.
        lines keys sorted do: [:each | out << 'DA:' << each << ',' << (lines at: each); nl].
        out << 'LF:' << lines size; nl; << 'LH:' << (lines count: [:each | each > 0]); nl; << 'end_of_record'; nl
    ]
    addLinesByClassTo: byClass [
        | left |
        left := lines copy.
        (survey parts reject: #isHead) do: [:part |
            (survey lineAt: part start) to: (survey lineAt: part end) do: [:line |
                (left removeKey: line ifAbsent: [nil]) ifNotNil: [:count |
                    (byClass at: (self classNameOf: part) ifAbsentPut: [OrderedCollection new]) add: count]]]
    ]

    "Private"
    classNameOf: part [
        | name |
        name := (part owner ifNil: [^'top level']) name.
        ^((part namespace ifNil: [Smalltalk] ifNotNil: [:it | Namespace named: it]) classNamed: name)
            ifNil: [name asString] ifNotNil: [:class | class globalName asString]
    ]
]
