Object subclass: CConstant [
    | value type |
    <comment: 'I am an integer in a constant expression. I have a type, so that my arithmetic is C''s.'>

    CConstant class [
        "Private"
        value: anInteger type: aType [ ^self new setValue: (aType wrap: anInteger) type: aType ]
        truth: aBoolean [ ^self value: aBoolean asBit type: CScope int ]
        value: anInteger sizes: sizes signs: signs [
            "Of the first such type that holds it."
            sizes do: [:size |
                signs do: [:isSigned | | each |
                    each := CScope integerOfSize: size signed: isSigned.
                    (each holds: anInteger) ifTrue: [^self value: anInteger type: each]]].
            ^CDeclarationError signal: anInteger shortPrintString , ' is too large for any type'
        ]
    ]

    "Private"
    setValue: anInteger type: aType [
        value := anInteger.
        type := aType size < 4 ifTrue: [CScope int] ifFalse: [aType]
    ]
    value [ ^value ]
    type [ ^type ]
    isTrue [ ^value ~= 0 ]

    unary: operator [
        operator == #'!' ifTrue: [^CConstant truth: value = 0].
        operator == #- ifTrue: [^CConstant value: value negated type: type].
        ^operator == #~ ifTrue: [CConstant value: value bitInvert type: type] ifFalse: [self]
    ]
    binary: operator with: other [
        | common answer |
        operator == #&& ifTrue: [^CConstant truth: self isTrue & other isTrue].
        operator == #'||' ifTrue: [^CConstant truth: self isTrue | other isTrue].
        (#(<< >>) includes: operator) ifTrue: [^self shift: operator by: other value].
        (other value = 0 and: [#(/ %) includes: operator]) ifTrue: [^CDeclarationError signal: 'it divides by zero'].
        common := self commonTypeWith: other.
        answer := (common wrap: value) perform: (self selectorFor: operator) with: (common wrap: other value).
        ^answer isBoolean ifTrue: [CConstant truth: answer] ifFalse: [CConstant value: answer type: common]
    ]
    selectorFor: operator [
        #(/ quo: % rem: & bitAnd: #'|' bitOr: #'^' bitXor: == = #'!=' ~=)
            pairsDo: [:mark :selector | mark == operator ifTrue: [^selector]].
        ^operator
    ]
    shift: operator by: count [
        (count between: 0 and: 8 * type size - 1) ifFalse: [^CDeclarationError signal: 'it shifts too far'].
        ^CConstant value: (value perform: operator with: count) type: type
    ]
    commonTypeWith: other [
        type size = other type size ifTrue: [^type isSigned ifTrue: [other type] ifFalse: [type]].
        ^type size > other type size ifTrue: [type] ifFalse: [other type]
    ]
]
