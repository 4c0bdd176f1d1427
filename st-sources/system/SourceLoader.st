Object subclass: SourceLoader [
    | file items position result absentClasses |
    <comment: 'I carry out one source file. The compiler has turned all of it into messages for me, so a file with a
syntax error does nothing. My items are positions and messages in turn.'>

    SourceLoader class >> named: name bytes: utf8 [ ^self new compile: utf8 named: name as: 0 ]
    SourceLoader class >> onFile: path [
        | reference |
        reference := path asFileReference.
        ^self named: reference pathString bytes: reference binaryContents
    ]
    SourceLoader class >> compileMethod: source [
        ^(self new compile: source utf8Encoded named: 'compiled text' as: 1) run
    ]
    SourceLoader class >> compileExpression: source [
        ^(self new compile: source utf8Encoded named: 'evaluated text' as: 2) run
    ]

    compile: utf8 named: name as: grammar [
        | parts |
        parts := self primitiveCompile: name bytes: utf8 as: grammar.
        file := parts at: 1.
        items := parts at: 2.
        (items size > 0 and: [(items at: 2) selector == #syntaxError:unfinished:]) ifTrue: [self run]
    ]

    run [
        "Answers the last statement's value."
        1 to: self size do: [:index | self carryOut: index].
        ^result
    ]

    size [ ^items size // 2 ]
    endsWithStatement [ ^items notEmpty and: [items last selector == #run:inClass:defining:under:] ]
    itemAt: index [ ^items at: 2 * index ]
    carryOut: index [
        "An item is carried out once, and what it alone refers to can then be collected."
        | item |
        item := (self itemAt: index) ifNil: [^self].
        items at: 2 * index put: nil.
        position := items at: 2 * index - 1.
        result := nil.
        result := Snapshot statement: [item sendTo: self]
    ]

    "What the compiler finds"
    compiled: aMethod [ ^aMethod ]
    syntaxError: text unfinished: aBoolean [
        (SyntaxError new file: file position: position; unfinished: aBoolean) signal: text
    ]
    declare: names [
        names do: [:each | VariableScope script at: each put: nil].
        ^nil
    ]
    run: aMethod inClass: className defining: name under: superclassName [
        | class |
        className ifNil: [^aMethod valueWithReceiver: nil arguments: #()].
        class := self classNamed: className.
        ^(class class bind: aMethod) valueWithReceiver: class arguments: #()
    ]
    install: aMethod in: className classSide: isClassSide [
        | class |
        ((Smalltalk bindingOf: className) isNil and: [self isExtension: aMethod]) ifTrue: [^self leaveOut: className].
        class := self classNamed: className.
        ^(isClassSide ifTrue: [class class] ifFalse: [class]) addMethod: aMethod
    ]
    define: name under: superclassName shape: shape variables: variables classSide: classSideVariables
            shared: shared pools: pools comment: comment category: category [
        | superclass definition |
        (superclassName isNil and: [file form == #tonel and: [(Smalltalk bindingOf: name) isNil]])
            ifTrue: [^self leaveOut: name].
        superclass := (superclassName isNil or: [superclassName == #nil]) ifFalse: [self classNamed: superclassName].
        definition := ClassDefinition named: name under: superclass.
        definition checkedVariables: variables classSide: classSideVariables shared: shared pools: pools.
        definition shape: shape; comment: comment; category: category.
        ^[superclassName ifNil: [definition extend: (self classNamed: name)] ifNotNil: [definition define]]
            on: Error do: [:error | self fail: error messageText]
    ]

    "Private"
    classNamed: name [
        | class |
        class := ((Smalltalk bindingOf: name) ifNil: [^self fail: 'There is no class named ' , name]) value.
        ^class class isMeta ifTrue: [class] ifFalse: [self fail: name , ' is not a class']
    ]
    isExtension: aMethod [ ^file form == #tonel or: [aMethod category beginsWith: '*'] ]
    leaveOut: className [
        "Packages often extend the classes of tools or graphics, and work without them."
        ((absentClasses ifNil: [absentClasses := Set new]) addNewElement: className) ifTrue: [
            Warning signal: ('{1}: there is no class named {2}, so its extension is left out'
                format: {file locationOf: position. className})].
        ^nil
    ]
    fail: text [ ^(SourceError new file: file position: position) signal: text ]
    primitiveCompile: name bytes: utf8 as: grammar [ <primitive: 'compile' error: why> ^self primitiveFailed: why ]
]
