ImageTestCase subclass: FileOutTest [
    <comment: 'I test that what is filed out loads again, in a new run, and means the same.'>

    program [
        ^'Point extend [ | tag | Count := 3. tag [ ^tag ifNil: [Count] ] ].
        Point removeSelector: #transposed.
        Stack subclass: Pile [ ].
        Object subclass: Stack [ mine [ ^true ] ].
        SharedPool subclass: Limits [ Most := 9. ].
        Object subclass: Shape [
            | sides |
            <comment: ''It''''s é.''> <category: ''geometry''> <import: Limits>
            Names := Dictionary new at: 3 put: #triangle; yourself.
            Hook := [Names size].
            Shape class [ | made | made [ ^made ] initialize [ made := Most ] ]
            < other [ "Compares." <category: ''order''> ^$] ]
            name [ ^Names at: 3 ] ].
        Shape initialize.
        Shape compile: ''area | a | a := 2. ^a "end"'' classified: ''measuring''.
        Shape weakSubclass: #Blob instanceVariableNames: ''x'' classVariableNames: '''' package: ''geometry''. '
    ]
    load: file printing: expression [ ^self tenure: {'-e'. 'Smalltalk fileIn: ' , file printString. '-p'. expression} ]

    testAllThatAProgramHasAdded [
        self assert: (self tenure: {'-e'. self program , 'Smalltalk fileOut: ''all.st'''}) prints: ''.
        self assert: (self load: 'all.st' printing: '{(1 @ 2) tag. (1 @ 2) respondsTo: #transposed.
                Pile superclass isLibrary. Stack new mine. Shape made. Shape new name. Shape new < 1.
                Blob new area. Blob shape. Blob instVarNames. Shape comment. Shape category.
                (Shape >> #area) category. (Shape >> #<) category}')
            prints: '#(3 false true true 9 #triangle $] 2 #weak #(#x) ''It''''s é.'' #geometry #measuring #order)'
    ]
    testFilingOutIsStable [
        self tenure: {'-e'. self program , 'Smalltalk fileOut: ''first.st'''}.
        self load: 'first.st' printing: 'Smalltalk fileOut: ''second.st'''.
        self assert: (folder / 'second.st') contents equals: (folder / 'first.st') contents
    ]
    testValuesOutliveInitializeAndKeepTheirSharing [
        self tenure: {'-e'. 'Object subclass: A [ Table := IdentityDictionary new. Unset := 1. Text := String crlf.
                A class >> initialize [ Table at: #initialized put: true. Unset := 2 ] ].
            Object subclass: B [ Key := Array new: 1. ].
            (B classVarNamed: #Key) in: [:key | (A classVarNamed: #Table) at: key put: (key at: 1 put: key)].
            A classVarNamed: #Unset put: nil. Smalltalk fileOut: ''all.st'''}.
        self assert: (self load: 'all.st' printing: 'key := B classVarNamed: #Key. table := A classVarNamed: #Table.
                {table size. (table at: key) first == key. A classVarNamed: #Unset.
                (A classVarNamed: #Text) asByteArray}')
            prints: '#(1 true nil #[13 10])'
    ]
    testCommentsCategoriesAndClassesOfTheLibrary [
        self tenure: {'-e'. 'Queue := Stack.
            Object subclass: Stack [ Kept := Queue new. a [ <category: ''old''> ^''!!'' ] ].
            Stack comment: String crlf. (Stack >> #a) category: ''new''. Point comment: ''Mine.''.
            Smalltalk fileOut: ''all.st'''}.
        self assert: (self load: 'all.st' printing: '{(Stack classVarNamed: #Kept) class isLibrary. Stack comment size.
                (Stack >> #a) category. Stack new a. Point comment}')
            prints: '#(true 2 #new ''!!'' ''Mine.'')'
    ]
    testAValueWithoutSourceIsNamedAndTheRestIsKept [
        | run |
        run := self tenure: #('-e' 'Object subclass: A [ Worker := [] newProcess. Count := 3. ]. A fileOut').
        self assert: (run errorOutput includesSubstring: 'A classVarNamed: #Worker is left out. A Process cannot be').
        self assert: (self load: 'A.st' printing: 'A classVarNamed: #Count') prints: '3'
    ]
    testAnUntouchedImageHasNothingToFileOut [
        self assert: (self tenure: #('-p' 'Smalltalk fileOut contents')) prints: ''''''
    ]
    testOneClassNeverReplacesAFile [
        (folder / 'Foo.st') writeStreamDo: [:out |
            out << 'Object subclass: Foo [ bar [ ^7 ] ]. Foo fileOut basename printNl'].
        self assert: (self tenure: #('Foo.st')) prints: '''Foo.1.st'''.
        self assert: (self load: 'Foo.1.st' printing: 'Foo new bar') prints: '7'
    ]
]
