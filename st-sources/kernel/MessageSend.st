Message subclass: MessageSend [
    | receiver |
    <comment: 'I am a message with its receiver, and can stand in for a block.'>

    MessageSend class >> receiver: anObject selector: aSymbol [ ^(self selector: aSymbol) receiver: anObject ]
    MessageSend class >> receiver: anObject selector: aSymbol argument: argument [
        ^(self selector: aSymbol argument: argument) receiver: anObject
    ]
    MessageSend class >> receiver: anObject selector: aSymbol arguments: anArray [
        ^(self selector: aSymbol arguments: anArray) receiver: anObject
    ]

    receiver [ ^receiver ]
    receiver: anObject [ receiver := anObject ]
    isMessageSend [ ^true ]
    numArgs [ ^selector numArgs ]
    = other [ ^super = other and: [receiver == other receiver] ]

    value [ ^self sendTo: receiver ]
    value: a [ ^self valueWithArguments: {a} ]
    value: a value: b [ ^self valueWithArguments: {a. b} ]
    valueWithArguments: anArray [ ^receiver perform: selector withArguments: anArray ]
    cull: a [ ^arguments size = self numArgs ifTrue: [self value] ifFalse: [self value: a] ]
]
