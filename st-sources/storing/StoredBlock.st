Object subclass: StoredBlock [
    | block code names maker captured |
    <comment: 'I write a block as its source. If it has captured values, it stands in another block, the maker, whose
arguments they are. I learn which is which by trying the maker on their names, and check that it gives the same code.'>

    StoredBlock class >> for: aBlock [ ^self new setBlock: aBlock ]

    setBlock: aBlock [
        block := aBlock.
        code := block compiledBlock.
        names := captured := #().
        maker := block sourceCode.
        block basicSize > 0 ifTrue: [self findCaptured]
    ]

    describeOn: aStoreStream [
        names isEmpty ifTrue: [^self describeMakerOn: aStoreStream].
        aStoreStream nextPut: $(.
        self describeMakerOn: aStoreStream.
        aStoreStream nextPutAll: ' valueWithArguments: '.
        aStoreStream parts: (names collect: [:each | block basicAt: (captured indexOf: each)]); nextPut: $)
    ]

    "Private"
    findCaptured [
        "In the trial, self is nil."
        | trial |
        names := ((self symbolsIn: (SourceLoader compileExpression: maker)) copyWithoutAll: (self symbolsIn: code))
            withoutDuplicates.
        names notEmpty ifTrue: [maker := '[:' , (' :' join: names) , ' | ' , maker , ']'].
        trial := [Smalltalk evaluate: maker] on: SyntaxError do: [self refuse].
        names notEmpty ifTrue: [trial := trial valueWithArguments: names].
        captured := (1 to: trial basicSize) collect: [:index | trial basicAt: index].
        ((captured allSatisfy: [:each | each isNil or: [names includes: each]])
            and: [(self operationsOf: trial compiledBlock) = (self operationsOf: code)]) ifFalse: [self refuse]
    ]
    refuse [ NoSourceForm signalFor: 'A block that returns with ^ or shares a changing variable' ]
    symbolsIn: aMethod [ ^aMethod withAllBlocks flatCollect: [:each | each literals select: #isSymbol] ]
    operationsOf: aMethod [
        ^aMethod withAllBlocks collect: [:each |
            (each disassembleWith: (Array new: each basicSize withAll: ''))
                copyWithRegex: 'line \d+ *' matchesReplacedWith: '']
    ]

    describeMakerOn: aStoreStream [
        | owner receiver |
        self meansTheSameAnywhere ifTrue: [^aStoreStream nextPutAll: maker].
        owner := code methodClass ifNil: [
            ^aStoreStream nextPut: $(; part: code environment; nextPutAll: ' evaluate: '; store: maker; nextPut: $)].
        self usesSelf ifTrue: [receiver := self receiver] ifFalse: [owner := (receiver := owner instanceSide) class].
        aStoreStream nextPut: $(; part: owner; nextPutAll: ' blockFrom: '; store: maker.
        aStoreStream nextPutAll: ' for: '; part: receiver; nextPut: $)
    ]
    receiver [ ^(captured includes: nil) ifTrue: [block basicAt: (captured indexOf: nil)] ]
    usesSelf [ ^self receiver class includesBehavior: code methodClass ]
    meansTheSameAnywhere [
        "Not if it may use the variables of a class or its instance, or name that of an ObjectWriter."
        | symbols |
        symbols := self symbolsIn: code.
        (symbols includes: #part) ifTrue: [^false].
        code methodClass ifNil: [^code namespacePath isNil].
        ^self receiver isNil and: [symbols noneSatisfy: [:each | each notEmpty and: [each first isUppercase]]]
    ]
]
