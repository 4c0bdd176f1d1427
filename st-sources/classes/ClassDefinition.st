Object subclass: ClassDefinition [
    | name superclass shape variables classSideVariables shared pools comment category |
    <comment: 'I say what a class should be, and make it so. Defining a class of the program again changes it in place
and keeps its methods and instances. Taking the name of a library class makes a new one.'>

    ClassDefinition class >> named: aString under: aClass [ ^self new setName: aString superclass: aClass ]

    ClassDefinition class >> namesIn: names [
        "From a String of names, or a collection of them."
        ^(names isString ifTrue: [names substrings] ifFalse: [names]) asArray collect: [:each | self checkedName: each]
    ]
    ClassDefinition class >> checkedName: aString [
        (aString isString and: [aString isIdentifier and: [(self isReserved: aString) not]])
            ifTrue: [^aString asSymbol].
        ^InvalidArgument signal: aString printString , ' cannot be a name'
    ]
    ClassDefinition class >> isReserved: aString [
        ^#(#self #super #nil #true #false #thisContext) identityIncludes: aString asSymbol
    ]

    setName: aString superclass: aClass [
        name := self class checkedName: aString.
        superclass := aClass.
        variables := shared := pools := #().
        shape := ''
    ]
    shape: aSymbol [ shape := aSymbol ifNil: [''] ]
    variables: names [ variables := self class namesIn: names ]
    classSideVariables: names [ classSideVariables := self class namesIn: names ]
    shared: names [ shared := self class namesIn: names ]
    pools: names [ pools := self class namesIn: names ]
    comment: aString [ comment := aString ]
    category: aString [ category := aString ]

    define [
        | class |
        class := VariableScope program at: name ifAbsent: [nil].
        (class isClass and: [class name == name and: [class isLibrary not]])
            ifTrue: [class superclass: superclass shape: shape variables: variables]
            ifFalse: [class := Smalltalk at: name put: self create].
        classSideVariables ifNotNil: [class class instanceVariableNames: classSideVariables].
        class sharedPoolNames: pools.
        ^self describe: class
    ]

    extend: class [
        variables do: [:each | class addInstVarName: each].
        classSideVariables ifNotNil: [classSideVariables do: [:each | class class addInstVarName: each]].
        class sharedPoolNames: class sharedPoolNames , (pools copyWithoutAll: class sharedPoolNames).
        ^self describe: class
    ]

    create [
        | result |
        result := self create: name under: superclass shape: shape variables: variables.
        ^result isString ifTrue: [self error: result] ifFalse: [result]
    ]

    "Private"
    describe: class [
        shared do: [:each | class addClassVarName: each].
        comment ifNotNil: [class comment: comment].
        category ifNotNil: [class category: category].
        ^class
    ]
    create: aSymbol under: aClass shape: shapeName variables: names [
        <primitive: 'createClass' error: why>
        ^self primitiveFailed: why
    ]
]
