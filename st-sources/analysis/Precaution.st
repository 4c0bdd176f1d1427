Object subclass: Precaution [
    | mention part looksMisspelt |
    <comment: 'I tell whether code knows that a name or a message may be missing: it asks first, it expects the error,
or its method is marked <unchecked>.'>

    Questions := #(respondsTo: canUnderstand: includesSelector: includesKey: hasClassNamed: classNamed: bindingOf:
        at:ifAbsent: at:ifPresent: at:ifPresent:ifAbsent:).

    Precaution class >> covers: aMention in: aSourcePart nearName: nameOrNil [
        ^(self new setMention: aMention part: aSourcePart nearName: nameOrNil) isTaken
    ]

    setMention: aMention part: aSourcePart nearName: nameOrNil [
        mention := aMention.
        part := aSourcePart.
        looksMisspelt := nameOrNil notNil and: [mention name size > 3 and: [self isSentToLiteral not]]
    ]

    isTaken [
        part mentionsDo: [:each |
            (each role == #send and: [(self isQuestion: each) or: [self expectsError: each]]) ifTrue: [^true]].
        ^part isMethod and: [part hasPragma: #unchecked]
    ]

    "Private"
    isSentToLiteral [ ^mention role == #send and: [mention receiver isLiteral] ]
    isQuestion: send [ ^(Questions includes: send name) and: [send value literalText = mention name] ]
    expectsError: send [
        | block |
        (send name beginsWith: 'should:raise:')
            ifTrue: [^self isFrom: send number to: send last guardedBy: send keywords second].
        ((send name beginsWith: 'on:do:') or: [send name == #raise:]) ifFalse: [^false].
        block := send receiver.
        (block role == #send and: [block name == #should]) ifTrue: [block := block receiver].
        ^self isFrom: block number to: send number guardedBy: send
    ]
    isFrom: first to: last guardedBy: keyword [
        "To catch every Error shows that this one is meant only in a short block. There, it hides a slip best of all."
        | caught |
        (mention number between: first and: last) ifFalse: [^false].
        caught := keyword valueMentions collect: #name.
        (caught includes: (mention role == #send ifTrue: [#MessageNotUnderstood] ifFalse: [#UndefinedVariable]))
            ifTrue: [^true].
        ^last - first <= 8 & looksMisspelt not and: [caught includesAny: #(Error Exception NonBooleanReceiver error)]
    ]
]
