nil subclass: ProtoObject [
    <comment: 'I am the root of all classes, and understand next to nothing. Subclass me to make a proxy.'>

    class [ <primitive: 'class'> ]
    == other [ <primitive: 'identical'> ]
    ~~ other [ ^(self == other) not ]
    identityHash [ <primitive: 'identityHash'> ]
    initialize [ ]

    isNil [ <primitive: 'isNil'> ]
    notNil [ <primitive: 'notNil'> ]
    ifNil: nilBlock [ ^self ifNil: [nilBlock value] ]
    ifNotNil: valueBlock [ ^self ifNotNil: [valueBlock cull: self] ]
    ifNil: nilBlock ifNotNil: valueBlock [ ^self ifNil: [nilBlock value] ifNotNil: [valueBlock cull: self] ]
    ifNotNil: valueBlock ifNil: nilBlock [ ^self ifNil: nilBlock ifNotNil: valueBlock ]

    doesNotUnderstand: aMessage [
        (RetiredMethods actionFor: aMessage to: self)
            ifNotNil: [:action | ^action value: self value: aMessage arguments].
        ^(MessageNotUnderstood new message: aMessage; receiver: self; yourself) signal
    ]

    become: other [
        "Every reference to me becomes one to the other, and the reverse."
        VirtualMachine redirect: {self} to: {other} bothWays: true keepingHash: true
    ]
    becomeForward: other [ VirtualMachine redirect: {self} to: {other} bothWays: false keepingHash: true ]
    becomeForward: other copyHash: aBoolean [
        VirtualMachine redirect: {self} to: {other} bothWays: false keepingHash: aBoolean
    ]
]
