CParser extend [
    "Private. Attributes, as GCC and C23 write them."
    isAtAttribute [ ^scanner peek == #'__attribute__' or: [scanner peek == #'[' and: [(scanner peek: 1) == #'[']] ]
    attributes [
        "Those that change a layout or a call, each with its argument if that is an alignment. All others are skipped."
        | found |
        found := SmallDictionary new.
        [self isAtAttribute] whileTrue: [| start end |
            start := (scanner skip: #'__attribute__'; position).
            end := scanner skipBrackets; position.
            scanner position: start.
            [scanner position < end] whileTrue: [self noteAttribute: scanner next in: found].
            scanner position: end].
        ^found
    ]
    noteAttribute: token in: found [
        | word |
        token isSymbol ifFalse: [^self].
        word := (token copyWithout: $_) asSymbol.
        (#(packed mode vectorsize transparentunion) includes: word) ifTrue: [found at: word put: nil].
        word == #msabi ifTrue: [self fail: 'only the platform''s own calling convention is supported'].
        word == #aligned ifTrue: [found at: word put: (scanner peek == #'(' ifTrue: [self integer value] ifFalse: [16])]
    ]
    alignmentIn: attributes [
        | bytes |
        bytes := attributes at: #aligned ifAbsent: [1].
        (#(1 2 4 8 16) includes: bytes) ifFalse: [self fail: 'an alignment must be 1, 2, 4, 8 or 16'].
        (attributes keys includesAny: #(mode vectorsize)) ifTrue: [self fail: 'that attribute is not supported'].
        ^bytes
    ]
    skipAttributes [ self attributes isEmpty ifFalse: [self fail: 'that attribute is not supported in this place'] ]
]
