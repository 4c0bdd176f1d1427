Object subclass: JsonWriter [
    | next isStuck levels indent answersBytes |
    <comment: 'I am where the VM stands in writing one object as JSON. It knows my variables by position, and gets stuck
at an object that is not plain data. I then give it that object''s jsonValue, or write the object myself.'>

    PlainClasses := {OrderedCollection. Dictionary. OrderedDictionary. IdentityDictionary}.

    initialize [
        indent := 0.
        answersBytes := false
    ]
    indent: spaces [
        (spaces isInteger and: [spaces between: 0 and: 16])
            ifFalse: [^InvalidArgument signal: 'An indent is from 0 to 16 spaces'].
        indent := spaces
    ]

    textOf: anObject [
        | first pieces |
        first := self start: anObject; nextPiece.
        isStuck ifNil: [^first].
        pieces := OrderedCollection with: first.
        self restDo: [:each | pieces addLast: each].
        ^first copyEmpty join: pieces
    ]
    bytesOf: anObject [
        answersBytes := true.
        ^self textOf: anObject
    ]
    write: anObject on: aStream [
        answersBytes := aStream isBinary.
        self start: anObject; restDo: [:each | aStream nextPutAll: each]
    ]

    "Private"
    start: anObject [
        next := anObject.
        isStuck := false.
        levels := #()
    ]
    restDo: aBlock [
        [isStuck isNil] whileFalse: [
            isStuck ifTrue: [self explainNextTo: aBlock].
            aBlock value: self nextPiece]
    ]
    explainNextTo: aBlock [
        (next isNumber and: [next isInteger or: [next isScaledDecimal]]) ifTrue: [| digits |
            digits := next isInteger ifTrue: [next printString] ifFalse: [next printShowingDecimalPlaces: next scale].
            isStuck := nil.
            ^aBlock value: (answersBytes ifTrue: [digits asByteArray] ifFalse: [digits])].
        next := next jsonValue in: [:value |
            value class == next class & value isDictionary not ifTrue: [next refuseJson] ifFalse: [value]]
    ]
    nextPiece [ ^self writeSome: PlainClasses ]
    writeSome: classes [
        <primitive: 'jsonWrite' error: why>
        why == #tooLarge ifTrue: [^JsonError signal: 'An object contains itself, or nests more than 1,000 deep'].
        ^self retry: [self writeSome: classes] after: why
    ]
]
