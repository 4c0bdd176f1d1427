Object subclass: Message [
    | selector arguments |
    <comment: 'I am a selector with its arguments, as doesNotUnderstand: receives them.'>

    Message class >> selector: aSymbol [ ^self selector: aSymbol arguments: #() ]
    Message class >> selector: aSymbol argument: anObject [ ^self selector: aSymbol arguments: {anObject} ]
    Message class >> selector: aSymbol arguments: anArray [ ^self new setSelector: aSymbol arguments: anArray ]

    setSelector: aSymbol arguments: anArray [
        selector := aSymbol.
        arguments := anArray
    ]

    selector [ ^selector ]
    arguments [ ^arguments ]
    arguments: anArray [ arguments := anArray ]
    selector: aSymbol [ selector := aSymbol ]
    argument [ ^arguments first ]
    numArgs [ ^arguments size ]
    sendTo: receiver [ ^receiver perform: selector withArguments: arguments ]

    = other [ ^self class == other class and: [selector == other selector and: [arguments = other arguments]] ]
    hash [ ^selector hash bitXor: arguments hash ]
    printOn: aStream [
        arguments isEmpty ifTrue: [^aStream nextPutAll: selector].
        (selector keywords with: arguments collect: [:keyword :each | keyword , ' ' , each printString])
            do: [:each | aStream nextPutAll: each] separatedBy: [aStream space]
    ]
]
