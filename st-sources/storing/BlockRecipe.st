Object subclass: BlockRecipe [
    | home source receiver arguments |
    <comment: 'I am what it takes to make a block again. My source stands in a method of my home, or at the top level if
that is a namespace. It is the block itself or, if I have arguments, a block that answers it.'>

    BlockRecipe class [
        "Private"
        home: aClassOrNamespace source: aString receiver: anObject arguments: anArray [
            ^self new setHome: aClassOrNamespace source: aString receiver: anObject arguments: anArray
        ]
    ]

    "Private"
    setHome: aClassOrNamespace source: aString receiver: anObject arguments: anArray [
        home := aClassOrNamespace.
        source := aString.
        receiver := anObject.
        arguments := anArray
    ]
    home [ ^home ]
    source [ ^source ]
    receiver [ ^receiver ]
    arguments [ ^arguments ]
    block [
        | maker |
        maker := home isBehavior ifTrue: [home blockFrom: source for: receiver] ifFalse: [home evaluate: source].
        ^arguments isEmpty ifTrue: [maker] ifFalse: [maker valueWithArguments: arguments]
    ]
]
