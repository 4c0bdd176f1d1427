Object subclass: Breakpoint [
    | number name finder condition console places |
    <comment: 'I stop any process that comes to a method or a line, if my condition holds there. My places are
associations from code to the index of an instruction. When that code is replaced I look for new ones.'>

    All := #().

    Breakpoint class [
        all [ ^All ]
        onMethod: selector of: class [
            "One of a trait's holds in all its users."
            ^self new setName: class globalName , '>>' , selector finder: [
                (class lookupSelector: selector) ifNil: [#()] ifNotNil: [:method |
                    (self copiesOf: method) collect: [:each | each -> (CodeMap of: each) points first]]]
        ]
        onLine: line of: path [
            ^self new setName: path , ':' , line printString finder: [self placesOnLine: line of: path]
        ]
        stoppingAt: aFrame [ "Nil if none does." ^All detect: [:each | each stopsAt: aFrame] ifNone: [nil] ]
        followChanges [ All do: [:each | each followChanges] ]

        "Private"
        startUp [ All := #() ]
        indicesIn: code [
            ^All flatCollect: [:each |
                each places select: [:place | place key == code] thenCollect: [:place | place value]]
        ]
        updateAll: places [
            (places collect: [:each | each key]) do: [:code |
                code breakAt: (self indicesIn: code).
                Twin updateAllOf: code]
        ]

        copiesOf: aMethod [
            ^{aMethod} , ((aMethod methodClass allTraitUsers asArray flatCollect: [:each | each methods])
                select: [:each | each originMethod == aMethod originMethod])
        ]
        placesOnLine: line of: path [
            "The heap also has the statements that a script has yet to run."
            | all files |
            all := CompiledMethod allInstances asArray select: [:each | (Twin of: each) isNil].
            files := all groupedBy: [:each | each sourceFile].
            ^(files keys select: [:each | self is: each named: path]) asArray
                flatCollect: [:file | self placesIn: (files at: file) asArray within: (file rangeOfLine: line)]
        ]
        is: aSourceFile named: path [
            ^('/' , aSourceFile name endsWith: '/' , path)
                or: [aSourceFile name asFileReference fullName = path asFileReference fullName]
        ]
        placesIn: codes within: line [
            "The line's first point, or the next of its method if it has none. Traits may have made copies of that."
            | places first |
            places := codes select: [:each | | range |
                range := each homeMethod sourceRange.
                range first <= line last and: [line first <= range last]].
            places := (places collect: [:each | each -> ((CodeMap of: each) firstPointFrom: line first)])
                reject: [:each | each value isNil].
            first := places detectMin: [:each | (CodeMap of: each key) markAt: each value].
            ^places select: [:each | each key bodyRange = first key bodyRange]
        ]
    ]

    setName: aString finder: aBlock [
        name := aString.
        finder := aBlock.
        places := finder value
    ]

    number [ ^number ]
    name [ ^name ]
    console [ ^console ]
    places [ ^places ]
    condition: source [ condition := source -> (FrameCode new setSource: source) ]
    printOn: aStream [
        aStream print: number; space; nextPutAll: name.
        condition ifNotNil: [aStream nextPutAll: ' if '; nextPutAll: condition key].
        places isEmpty ifTrue: [aStream nextPutAll: ' (no code is there now)']
    ]

    setFor: aConsole [
        Smalltalk addToStartUpList: Breakpoint.
        console := aConsole.
        number := (All inject: 0 into: [:highest :each | highest max: each number]) + 1.
        All := All copyWith: self.
        Breakpoint updateAll: places
    ]
    clear [
        All := All copyWithout: self.
        Breakpoint updateAll: places
    ]

    "Private"
    stopsAt: aFrame [
        "Not when the library uses its method for itself. A condition that fails stops, so that it can be mended."
        (places anySatisfy: [:each | each key == aFrame compiledCode and: [each value = aFrame index]])
            ifFalse: [^false].
        (aFrame orOlder: [:each | each isProgram]) ifNil: [^false].
        ^condition isNil or: [([condition value valueIn: aFrame] on: Error do: [true]) ~~ false]
    ]
    followChanges [
        | old |
        (places notEmpty and: [places allSatisfy: [:each | self isCurrent: each key homeMethod]]) ifTrue: [^self].
        old := places.
        places := finder value select: [:each | self isCurrent: each key homeMethod].
        Breakpoint updateAll: old , places
    ]
    isCurrent: aMethod [ ^aMethod selector isNil or: [aMethod methodClass isNil or: [aMethod isInstalled]] ]
]
