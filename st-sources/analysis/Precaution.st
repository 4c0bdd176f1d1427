Object subclass: Precaution [
    | mention part |
    <comment: 'I tell whether code knows that a name or a message may be missing: it asks first, it expects the error,
or its method is marked <unchecked>.'>

    Questions := #(respondsTo: canUnderstand: includesSelector: includesKey: hasClassNamed: classNamed: bindingOf:
        at:ifAbsent: at:ifPresent: at:ifPresent:ifAbsent:).

    Precaution class >> covers: aMention in: aSourcePart [ ^(self new setMention: aMention part: aSourcePart) isTaken ]

    setMention: aMention part: aSourcePart [
        mention := aMention.
        part := aSourcePart
    ]

    isTaken [
        part mentionsDo: [:each |
            (each role == #send
                and: [(self isQuestion: each) or: [(self isHandler: each) or: [self isAssertion: each]]])
                ifTrue: [^true]].
        ^part isMethod and: [part hasPragma: #unchecked]
    ]

    "Private"
    isQuestion: send [ ^(Questions includes: send name) and: [send value literalText = mention name] ]
    isHandler: send [
        "A handler for every Error shows that this one is meant only if its block does little else."
        | block |
        block := send receiver.
        (block role == #send and: [block name == #should]) ifTrue: [block := block receiver].
        ((#('on:do:' 'raise:') anySatisfy: [:each | send name beginsWith: each])
            and: [mention number between: block number and: send number]) ifFalse: [^false].
        ^(self keyword: send names: {self errorName})
            or: [send number - block number <= 4 and: [self keyword: send names: #(Error Exception)]]
    ]
    isAssertion: send [
        ^(send name beginsWith: 'should:raise:') and: [(mention number between: send number and: send last)
            and: [self keyword: send keywords second names: {self errorName. #Error. #Exception. #error}]]
    ]
    errorName [ ^mention role == #send ifTrue: [#MessageNotUnderstood] ifFalse: [#UndefinedVariable] ]
    keyword: keyword names: names [ ^keyword valueMentions anySatisfy: [:each | names includes: each name] ]
]
