ArrayedCollection subclass: Array [
    <shape: #pointer>
    <comment: 'I am a fixed number of objects of any kind, written #(1 2) or {a. b}.'>

    Array class >> new: size [ <primitive: 'basicNewSized'> ^self basicNew: size ]

    Array class >> with: a [ ^(self new: 1) at: 1 put: a; yourself ]
    Array class >> with: a with: b [ ^(self new: 2) at: 1 put: a; at: 2 put: b; yourself ]
    Array class >> with: a with: b with: c [ ^(self new: 3) at: 1 put: a; at: 2 put: b; at: 3 put: c; yourself ]
    Array class >> with: a with: b with: c with: d [
        ^(self new: 4) at: 1 put: a; at: 2 put: b; at: 3 put: c; at: 4 put: d; yourself
    ]

    isArray [ ^true ]
    isLiteral [ ^self class == Array and: [self allSatisfy: [:each | each isLiteral]] ]
    asArray [ ^self class == Array ifTrue: [self] ifFalse: [super asArray] ]

    printNameOn: aStream [ self class == Array ifTrue: [aStream nextPut: $#] ifFalse: [super printNameOn: aStream] ]
]
