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
            Hook := [1].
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
        self tenure: {'-e'. self program , 'Shape classVarNamed: #Hook put: nil. Smalltalk fileOut: ''first.st'''}.
        self load: 'first.st' printing: 'Smalltalk fileOut: ''second.st'''.
        self assert: (folder / 'second.st') contents equals: (folder / 'first.st') contents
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
