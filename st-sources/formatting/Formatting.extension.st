"What a colon does in a template of format:, as in '{1:>8} {2:,.2f} {3:%d %b}'."
Object extend [
    formatted: specification [
        "My displayString with a width, an alignment or a greatest length, such as '>10'."
        ^(FieldFormat for: specification) formatText: self displayString
    ]
]

Number extend [
    formatted: specification [
        "As Python's format does, such as by '08.3f' or ',d'."
        ^(FieldFormat for: specification) formatNumber: self
    ]
]

CalendarMagnitude extend [
    formatted: pattern [
        "By the codes of strftime, such as '%Y-%m-%d'. With no % it is a width and an alignment."
        ^(pattern includes: $%) ifTrue: [(TimePattern for: pattern) format: self] ifFalse: [super formatted: pattern]
    ]
]

Time extend [
    Time class >> fromString: aString format: pattern [ ^((TimePattern for: pattern) parse: aString) asTime ]
    formatted: pattern [
        ^(pattern includes: $%) ifTrue: [(TimePattern for: pattern) format: self] ifFalse: [super formatted: pattern]
    ]
]

Date extend [
    Date class >> fromString: aString format: pattern [ ^((TimePattern for: pattern) parse: aString) asDate ]
]

DateAndTime extend [
    DateAndTime class >> fromString: aString format: pattern [
        "By the codes of strftime. It is local unless the text has an offset."
        ^(TimePattern for: pattern) parse: aString
    ]
]

String extend [
    "Private"
    field: text from: values [
        "A key may have a colon of its own."
        | colon |
        colon := text indexOf: $:.
        (colon = 0 or: [values isDictionary and: [values includesKey: text]])
            ifTrue: [^(self valueNamed: text in: values) asString].
        ^(self valueNamed: (text first: colon - 1) in: values) formatted: (text allButFirst: colon)
    ]
]
