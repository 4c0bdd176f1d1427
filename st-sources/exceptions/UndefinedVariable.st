Error subclass: UndefinedVariable [
    <comment: 'Code used a variable that does not exist, or assigned one that it may not.'>

    UndefinedVariable class >> signalFor: name [ ^self signal: name , ' is not defined' ]

    UndefinedVariable class >> forAssigning: name in: method [
        | why |
        why := (method methodClass notNil and: [method methodClass allInstVarNames includes: name])
            ifTrue: ['only the VM changes it']
            ifFalse: [(Smalltalk includesKey: name) ifTrue: ['it belongs to the library'] ifFalse: ['it is not declared']].
        ^self new messageText: name , ' cannot be assigned: ' , why
    ]
]
