TestCase subclass: SourceFolderTest [
    | folder globals |
    <comment: 'My tests write source files into an empty folder and load them. What those define goes afterwards.'>

    SourceFolderTest class >> isAbstract [ ^self == SourceFolderTest ]

    setUp [
        folder := FileReference newTemporaryDirectory.
        globals := VariableScope program keys asSet.
        Smalltalk at: #Log put: OrderedCollection new
    ]
    tearDown [
        folder deleteAll.
        OSEnvironment current removeKey: 'TENURE_PATH'.
        (VariableScope program keys copyWithoutAll: globals) do: [:name |
            (VariableScope program at: name ifAbsent: [nil])
                in: [:value | value isClass ifTrue: [value removeFromSystem]]].
        (VariableScope program keys copyWithoutAll: globals) do: [:name | Smalltalk removeKey: name]
    ]

    write: name as: text [ (folder / name) parent ensureCreateDirectory. (folder / name) contents: text ]
    load: name [ Smalltalk fileIn: folder / name ]
    load: name as: text [ self write: name as: text; load: name ]
    loadText: text [ self load: 'a.st' as: text ]
    assert: code gives: expected [ self assert: (Smalltalk evaluate: code) equals: expected ]
    assertLogged: expected [ self assert: Log asArray equals: expected ]
    should: aBlock say: text [
        self should: aBlock raise: Error withExceptionDo: [:error |
            self assert: (error description includesSubstring: text) description: error description]
    ]
    warningsOf: aBlock [
        ^Array streamContents: [:out |
            aBlock on: Warning do: [:warning | out nextPut: warning messageText. warning resume]]
    ]
    tenure: arguments [
        ^(OSCommand arguments: {'/proc/self/exe' asFileReference canonicalize pathString} , arguments)
            directory: folder; run
    ]
    assertTenure: arguments prints: text [
        | command |
        command := self tenure: arguments.
        self assert: command errorOutput , command output trimRight equals: text
    ]
]
