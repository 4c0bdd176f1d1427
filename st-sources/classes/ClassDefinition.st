Object subclass: ClassDefinition [
    | name superclass shape variables classSideVariables shared pools comment category traits classTraits |
    <comment: 'I say what a class should be, and make it so. Defining a class of the program again changes it in place
and keeps its methods and instances. Taking the name of a library class makes a new one.'>

    Migration := DynamicVariable new.

    ClassDefinition class >> consulting: aClassMigration during: aBlock [
        ^Migration value: aClassMigration during: aBlock
    ]
    ClassDefinition class >> named: aString under: aClass [
        ^self new setCheckedName: (Namespace current qualify: (self checkedName: aString)) superclass: aClass
    ]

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

    setCheckedName: aSymbol superclass: aClass [
        name := aSymbol.
        superclass := aClass.
        variables := shared := pools := #().
        shape := ''
    ]
    shape: aSymbol [ shape := aSymbol ifNil: [''] ]
    variables: names [ variables := self class namesIn: names ]
    shared: names [ shared := self class namesIn: names ]
    pools: names [
        pools := (names isString ifTrue: [names substrings] ifFalse: [names]) asArray collect: [:each |
            self class checkedName: each withoutNamespace.
            each asSymbol]
    ]
    traits: composition [ traits := composition asTraitComposition ]
    classTraits: composition [ classTraits := composition asTraitComposition ]
    checkedVariables: names classSide: classSideNames shared: sharedNames pools: poolNames [
        "Arrays of Symbols, as the compiler gives them."
        variables := names.
        classSideVariables := classSideNames.
        shared := sharedNames.
        pools := poolNames
    ]
    comment: aString [ comment := aString ]
    category: aString [ category := aString ]

    variables [ ^variables ]
    hasTraits [ ^traits notNil ]
    inheritedVariablesLostBy: class [
        ^(class allInstVarNames allButLast: class instVarNames size) copyWithoutAll: self inheritedVariables , variables
    ]
    keepFrom: class variables: names [
        "Adds those, where I have room for them, and the class's pools and class-side variables."
        (#(byte short word long) includes: (shape ifEmpty: [(superclass ifNil: [Object]) shape])) ifFalse: [
            variables := variables , (names withoutDuplicates copyWithoutAll: self inheritedVariables , variables)].
        pools := (pools , class sharedPoolNames) withoutDuplicates.
        classSideVariables ifNotNil: [
            classSideVariables := classSideVariables , (class class instVarNames copyWithoutAll: classSideVariables)]
    ]

    define [
        | class |
        class := VariableScope program at: name ifAbsent: [nil].
        (class class isMeta and: [class globalName == name and: [class isLibrary not]])
            ifFalse: [^self extend: (Smalltalk at: name put: self create) adding: #()].
        class traitUses
            ifNotNil: [:uses | uses first own: variables. uses second own: (classSideVariables ifNil: [#()])].
        Migration value ifNotNil: [:migration | migration redefine: class as: self].
        traits notNil | class traitUses notNil
            ifTrue: [class setTraits: (traits ifNil: [#()]) classTraits: classTraits].
        class superclass: superclass shape: shape variables: variables; sharedPoolNames: pools.
        classSideVariables ifNotNil: [class class instanceVariableNames: classSideVariables].
        ^self describe: class
    ]

    extend: class [ ^self extend: class adding: variables ]

    create [
        "The classes that fill the VM's table may be garbage."
        | result |
        result := self create: name under: superclass shape: shape variables: variables.
        result class == String ifFalse: [^result].
        Smalltalk garbageCollect.
        result := self create: name under: superclass shape: shape variables: variables.
        ^result class == String ifTrue: [self error: result] ifFalse: [result]
    ]

    "Private"
    inheritedVariables [ ^superclass ifNil: [#()] ifNotNil: [superclass allInstVarNames] ]
    extend: class adding: names [
        names isEmpty ifFalse: [class instanceVariableNames: (class instVarNames , names) withoutDuplicates].
        classSideVariables ifNotNil: [classSideVariables do: [:each | class class addInstVarName: each]].
        pools isEmpty ifFalse: [class sharedPoolNames: (class sharedPoolNames , pools) withoutDuplicates].
        traits ifNotNil: [class addTraits: traits classTraits: classTraits].
        ^self describe: class
    ]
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
