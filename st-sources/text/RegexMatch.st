Object subclass: RegexMatch [
    | subject bounds |
    <comment: 'I am what a Regex found in a String. Group 0 is the whole match. A group that took no part is nil, as all
are if I did not match.'>

    subject: aString bounds: indices [
        subject := aString.
        bounds := indices
    ]

    subject [ ^subject ]
    matched [ ^bounds notNil ]
    ifMatched: aBlock [ ^self ifMatched: aBlock ifNotMatched: [nil] ]
    ifNotMatched: aBlock [ ^self ifMatched: [nil] ifNotMatched: aBlock ]
    ifMatched: aBlock ifNotMatched: otherBlock [ ^self matched ifTrue: [aBlock cull: self] ifFalse: [otherBlock value] ]

    match [ ^self at: 0 ]
    from [ ^self fromAt: 0 ]
    to [ ^self toAt: 0 ]
    size [ ^bounds ifNil: [0] ifNotNil: [bounds size // 2 - 1] ]
    at: group [ ^(self fromAt: group) ifNotNil: [:first | subject copyFrom: first to: (self toAt: group)] ]
    fromAt: group [ ^bounds ifNotNil: [bounds at: 2 * group + 1] ]
    toAt: group [ ^bounds ifNotNil: [bounds at: 2 * group + 2] ]
    asArray [ ^(1 to: self size) asArray collect: [:group | self at: group] ]
]
