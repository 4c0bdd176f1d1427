"A short workload for each feature. Each method takes a scale and answers what features.js does."
Object subclass: Forwarder [
    | target |
    target: anObject [ target := anObject ]
    doesNotUnderstand: aMessage [ ^aMessage sendTo: target ]
]

Object subclass: Part [ | weight | ]

Object subclass: Features [
    sortedInserts: scale [
        | dice sorted |
        dice := Dice new.
        sorted := SortedCollection new.
        500000 * scale timesRepeat: [
            sorted add: (dice roll: 1000000).
            sorted size > 5000 ifTrue: [sorted removeAt: (dice roll: 5000)]].
        ^sorted sum
    ]
    bulkRemoval: scale [
        | numbers |
        numbers := (1 to: 600000 * scale) asOrderedCollection.
        numbers removeAll: (numbers select: [:each | each \\ 3 = 0]) reversed.
        ^numbers sum
    ]
    setAlgebra: scale [
        | evens thirds |
        evens := (2 to: 600000 * scale by: 2) asSet.
        thirds := (3 to: 600000 * scale by: 3) asSet.
        ^(evens union: thirds) size + (evens intersection: thirds) size + (evens difference: thirds) size
    ]
    strings: scale [
        ^(1 to: 200000 * scale) inject: 0 into: [:sum :each | | text |
            text := ('  the quick brown fox ' , each printString) trimBoth copyReplaceAll: 'quick' with: 'slow'.
            sum + ('-' join: text asUppercase substrings reversed) size + (text indexOfSubCollection: 'fox')]
    ]
    regexes: scale [
        | pattern |
        pattern := '(\w+)@(\w+)\.example' asRegex.
        ^(1 to: 200000 * scale) inject: 0 into: [:sum :each | | text |
            text := 'write to user' , each printString , '@mail.example today'.
            sum + ((text searchRegex: pattern) at: 1) size + (text copyWithRegex: '\d+' matchesReplacedWith: '#') size]
    ]
    fractions: scale [
        ^(1 to: 20000 * scale) inject: 0 into: [:sum :round |
            sum + (((1 to: 20) inject: 0 into: [:total :each | total + (round \\ 7 + 1 / each)]) numerator \\ 1000)]
    ]
    largeIntegers: scale [
        | a b |
        a := b := 1 bitShift: 200.
        500000 * scale timesRepeat: [a := a * b + 12345 \\ (b - 189)].
        ^a
    ]
    fileLines: scale [
        | file total |
        file := 'lines.txt' asFileReference.
        file writeStreamDo: [:out |
            1 to: 1000000 * scale do: [:each | out nextPutAll: 'line number '; print: each; nl]].
        total := 0.
        file readStreamDo: [:in | [in atEnd] whileFalse: [total := total + in nextLine size]].
        file delete.
        ^total
    ]
    gigabyteFile: scale [
        | file piece total |
        file := 'large.txt' asFileReference.
        piece := String streamContents: [:out |
            1 to: 10000 do: [:each | out next: each \\ 100 + 50 put: $x; nl]].
        file writeStreamDo: [:out | 1000 * scale timesRepeat: [out nextPutAll: piece]].
        total := 0.
        file readStreamDo: [:in | in linesDo: [:line | total := total + line size]].
        ^total
    ]
    output: scale [
        1 to: 1000000 * scale do: [:each | each printNl].
        ^0
    ]
    performing: scale [
        | selectors total |
        selectors := #(#+ #max: #bitXor:).
        total := 0.
        1 to: 5000000 * scale do: [:each | total := total perform: (selectors atWrap: each) with: each \\ 8].
        ^total
    ]
    forwarding: scale [
        | proxy |
        proxy := Forwarder new target: #(1 2 3).
        ^(1 to: 3000000 * scale) inject: 0 into: [:sum :each | sum + (proxy atWrap: each)]
    ]
    generators: scale [
        ^(Generator on: [:out | 1 to: 4000000 * scale do: [:each | out yield: each]]) inject: 0 into: [:a :b | a + b]
    ]
    weakKeys: scale [
        | table kept |
        table := WeakIdentityKeyDictionary new.
        kept := OrderedCollection new.
        1 to: 200000 * scale do: [:each | | key |
            table at: (key := Object new) put: each.
            each \\ 10 = 0 ifTrue: [kept add: key]].
        ^kept sum: [:each | table at: each]
    ]

    "These have no twin, so they check their own results."
    redefinition: scale [
        | parts |
        parts := (1 to: 20000 * scale) collect: [:each | Part new instVarNamed: #weight put: each; yourself].
        1 to: 20 do: [:each |
            Part addInstVarName: 'extra' , each printString.
            Part compile: 'weight ^weight + ' , each printString.
            self assert: parts last weight = (parts size + each)].
        ^parts size
    ]
    snapshots: scale [
        | rows |
        rows := (1 to: 500000 * scale) collect: [:each | each -> each printString].
        Smalltalk snapshot: 'rows.image'.
        self assert: 'rows.image' asFileReference size > (rows size * 24).
        ^rows size
    ]
]
