"Checks each file or folder in examples/ as a program of its own. A line says in comments what is to be reported on it:
a ! for an error or a ? for a warning, the column, and the message."

marksIn := [:survey |
    Array streamContents: [:out |
        (survey textFrom: 0 to: survey bytes size) lines withIndexDo: [:line :number |
            (line allRegexMatches: '"\K[!?][0-9]+ [^"]*') do: [:mark |
                out nextPut: ('{1}:{2}:{3}: {4}: {5}' format: {survey name. number. (mark copyUpTo: $ ) allButFirst.
                    mark first == $! ifTrue: ['error'] ifFalse: ['warning']. mark copyAfter: $ })]]]].

folder := Smalltalk scriptFile parent / 'examples'.
faults := folder children flatCollect: [:example | | expected found |
    expected := (ProgramSources new addAll: {example}) ownSurveys flatCollect: marksIn.
    found := (String streamContents: [:out | ProgramSources check: {example} on: out]) lines
        collect: [:each | each copyWithRegex: '(?<= is at ).*/' matchesReplacedWith: ''].
    ((expected copyWithoutAll: found) collect: [:each | 'missed: ' , each])
        , ((found copyWithoutAll: expected) collect: [:each | 'false alarm: ' , each])].
faults do: #displayNl.
Smalltalk exit: (faults notEmpty or: [folder children isEmpty]) asBit
