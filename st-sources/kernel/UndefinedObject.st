Object subclass: UndefinedObject [
    <comment: 'My one instance is nil, the value of whatever has not been given another.'>

    printOn: aStream [ aStream nextPutAll: 'nil' ]
    isLiteral [ ^true ]
    isEmptyOrNil [ ^true ]
    handles: anException [ ^false ]

    subclass: name instanceVariableNames: variables classVariableNames: shared poolDictionaries: pools category: topic [
        ^(ClassDefinition named: name under: nil)
            variables: variables; shared: shared; pools: pools; category: topic; define
    ]
]
