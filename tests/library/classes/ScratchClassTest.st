TestCase subclass: ScratchClassTest [
    | classes |
    <comment: 'My tests make classes, which I remove afterwards.'>

    ScratchClassTest class >> isAbstract [ ^self == ScratchClassTest ]

    setUp [ classes := OrderedCollection new ]
    tearDown [ classes do: [:each | each removeFromSystem] ]

    define: name under: superclass variables: names [
        "With accessors."
        | class |
        class := classes add: (superclass subclass: name instanceVariableNames: names).
        names substrings do: [:each | class compile: each , ' ^' , each; compile: each , ': it ' , each , ' := it'].
        ^class
    ]
]
