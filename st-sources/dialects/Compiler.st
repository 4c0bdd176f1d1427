Object subclass: Compiler [
    | source receiver namespace bindings failBlock |
    <comment: 'I evaluate and compile text in the ways of Pharo, Squeak and Cuis: as the last message of a cascade
that has set my options, or all in one message.'>

    Compiler class [
        evaluate: source [ ^self new evaluate: source ]
        evaluate: source logged: isLogged [ ^self evaluate: source ]
        evaluate: source for: receiver logged: isLogged [ ^self new receiver: receiver; evaluate: source ]
    ]

    initialize [
        namespace := Namespace current.
        bindings := #()
    ]
    source: stringOrStream [
        source := stringOrStream isString ifTrue: [stringOrStream] ifFalse: [stringOrStream upToEnd]
    ]
    class: aBehavior [ namespace := aBehavior instanceSide homeNamespace ]
    receiver: anObject [ "It is self in the code, which sees its variables." receiver := anObject ]
    environment: aNamespace [ namespace := aNamespace ]
    bindings: associations [
        "A Dictionary or some Associations, as further variables that the code can read."
        bindings := associations isDictionary ifTrue: [associations associations] ifFalse: [associations asArray]
    ]
    failBlock: aBlock [ "Answers in place of code that has a syntax error." failBlock := aBlock ]
    logged: aBoolean [ "There is no log of changes." ]

    compile [
        "A method that is not installed."
        ^[SourceLoader compileMethod: source in: namespace path] on: SyntaxError do: [:error | self refuse: error]
    ]
    compile: stringOrStream [ ^self source: stringOrStream; compile ]
    evaluate: stringOrStream [ ^self source: stringOrStream; evaluate ]
    evaluate: stringOrStream in: aContext to: anObject [ ^self receiver: anObject; evaluate: stringOrStream ]
    evaluate [
        ^([self code] on: SyntaxError do: [:error | ^self refuse: error])
            valueWithReceiver: receiver arguments: (bindings collect: [:each | each value])
    ]

    "Private"
    code [
        | pattern |
        (receiver isNil and: [bindings isEmpty]) ifTrue: [^SourceLoader compileExpression: source in: namespace path].
        pattern := (' ' join: (bindings collect: [:each | 'with: ' , each key])) ifEmpty: ['doIt'].
        ^receiver class
            bind: (SourceLoader compileMethod: pattern , ' ^[' , source , String lf , '] value' in: namespace path)
    ]
    refuse: aSyntaxError [ ^failBlock ifNil: [aSyntaxError pass] ifNotNil: [failBlock value] ]
]
