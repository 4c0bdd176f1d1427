CParser extend [
    "Private. In a constant expression an integer is a CConstant. Floats, Strings and pointers have no arithmetic."
    constantValue [
        | answer |
        answer := self expression.
        ^(answer isKindOf: CConstant) ifTrue: [answer value] ifFalse: [answer]
    ]
    integer [ ^self asInteger: self expression ]
    asInteger: operand [
        ^(operand isKindOf: CConstant) ifTrue: [operand] ifFalse: [self fail: 'an integer is expected']
    ]

    expression [
        | condition yes no chosen |
        condition := self binaryAbove: 0.
        (scanner skip: #?) ifFalse: [^condition].
        yes := self nested: [self integer].
        scanner expect: #':'.
        no := self nested: [self integer].
        chosen := (self asInteger: condition) isTrue ifTrue: [yes] ifFalse: [no].
        ^CConstant value: chosen value type: (yes commonTypeWith: no)
    ]
    binaryAbove: least [
        | left precedence |
        left := self nested: [self unary].
        [(precedence := self precedenceOf: scanner peek) > least] whileTrue: [
            left := (self asInteger: left) binary: scanner next with: (self asInteger: (self binaryAbove: precedence))].
        ^left
    ]
    precedenceOf: token [
        ^#((#'||') (&&) (#'|') (#'^') (&) (== #'!=') (< > <= >=) (<< >>) (+ -) (* / %))
            findFirst: [:level | level identityIncludes: token]
    ]
    unary [
        | operator operand type |
        (scanner skip: #sizeof) ifTrue: [^self sizeFor: self parenthesizedType size].
        (scanner skip: #'_Alignof') ifTrue: [^self sizeFor: self parenthesizedType alignment].
        (scanner peek == #'(' and: [self startsType: (scanner peek: 1)]) ifTrue: [
            type := self parenthesizedType.
            ^self cast: (self nested: [self unary]) to: type].
        (#(+ - ~ #'!') identityIncludes: scanner peek) ifFalse: [^self primary].
        operator := scanner next.
        operand := self nested: [self unary].
        (operand isFloat and: [operator == #-]) ifTrue: [^operand negated].
        ^(self asInteger: operand) unary: operator
    ]
    sizeFor: bytes [ ^CConstant value: bytes sizes: #(8) signs: #(false) ]
    cast: operand to: type [
        type isIntegerType ifTrue: [^CConstant value: (self asInteger: operand) value type: type].
        (type isPointerType and: [operand isString]) ifTrue: [^operand].
        type isPointerType ifTrue: [
            ^(self asInteger: operand) isTrue ifTrue: [CPointer address: operand value type: type referent]].
        (type isKindOf: CFloatType) ifFalse: [self fail: 'there are no constants of ' , type printString].
        ^operand isFloat ifTrue: [operand] ifFalse: [(self asInteger: operand) value asFloat]
    ]
    primary [
        | answer |
        (scanner skip: #'(') ifTrue: [
            answer := self expression.
            scanner expect: #')'.
            ^answer].
        scanner isAtName ifTrue: [
            (scope constantNamed: scanner peek)
                ifNil: [self fail: scanner peek , ' is not a constant that has been declared'].
            ^scope constantNamed: scanner next].
        (scanner atEnd or: [scanner peek isSymbol]) ifTrue: [scanner expected: 'a constant'].
        answer := scanner next.
        [answer class == String and: [scanner peek class == String]] whileTrue: [answer := answer , scanner next].
        ^answer
    ]
]
