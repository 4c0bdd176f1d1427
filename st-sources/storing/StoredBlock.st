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

    recipe [
        | home receiver |
        home := self meansTheSameAnywhere ifTrue: [Smalltalk] ifFalse: [code methodClass ifNil: [code environment]].
        home isBehavior ifTrue: [
            self usesSelf ifTrue: [receiver := self receiver] ifFalse: [home := (receiver := home instanceSide) class]].
        ^BlockRecipe home: home source: maker receiver: receiver
            arguments: (names collect: [:each | block basicAt: (captured indexOf: each)])
    ]
    describeOn: aStoreStream [
        | recipe |
        recipe := self recipe.
        names isEmpty ifTrue: [^self describeMakerIn: recipe on: aStoreStream].
        aStoreStream nextPut: $(.
        self describeMakerIn: recipe on: aStoreStream.
        aStoreStream nextPutAll: ' valueWithArguments: '; parts: recipe arguments; nextPut: $)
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

    describeMakerIn: recipe on: aStoreStream [
        self meansTheSameAnywhere ifTrue: [^aStoreStream nextPutAll: maker].
        aStoreStream nextPut: $(; part: recipe home.
        recipe home isBehavior
            ifTrue: [aStoreStream nextPutAll: ' blockFrom: '; store: maker; nextPutAll: ' for: '; part: recipe receiver]
            ifFalse: [aStoreStream nextPutAll: ' evaluate: '; store: maker].
        aStoreStream nextPut: $)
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
