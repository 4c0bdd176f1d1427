CType subclass: CFunctionType [
    | result parameters isVariadic signature variants |
    <comment: 'I am the type of a function. A pointer to me is a CFunction, or a CCallback.'>

    CFunctionType class >> result: aType parameters: types variadic: aBoolean [
        ^self basicNew setResult: aType parameters: types variadic: aBoolean
    ]

    result [ ^result ]
    parameters [ ^parameters ]
    isVariadic [ ^isVariadic ]

    "Private"
    setResult: aType parameters: types variadic: aBoolean [
        self setKind: #aggregate referent: nil.
        result := aType.
        parameters := types.
        isVariadic := aBoolean
    ]
    isFunctionType [ ^true ]
    isLike: aType [
        (aType isFunctionType and: [parameters size = aType parameters size]) ifFalse: [^false].
        parameters with: aType parameters do: [:mine :other | (mine isLike: other) ifFalse: [^false]].
        ^result isLike: aType result
    ]
    declaring: declarator [
        | list |
        list := (parameters collect: #printString) , (isVariadic ifTrue: [#('...')] ifFalse: [#()]).
        ^result declaring: declarator , '(' , (list isEmpty ifTrue: ['void'] ifFalse: [', ' join: list]) , ')'
    ]
    asParameter [ ^self pointer ]
    readFrom: aPointer at: offset [ ^self handleFor: aPointer ]
    handleFor: aPointer [ ^CFunction at: aPointer ]

    hasCursor [ ^parameters anySatisfy: [:each | each isPointerType and: [each isCursor]] ]
    answersFunction [ ^result isPointerType and: [result referent isFunctionType] ]
    signature [
        (signature notNil and: [signature isValid]) ifTrue: [^signature].
        variants := nil.
        ^signature := CSignature for: self extra: #()
    ]
    signatureWith: extraTypes [
        <atomic>
        self signature.
        variants ifNil: [variants := Dictionary new].
        ^variants at: extraTypes ifAbsentPut: [CSignature for: self extra: extraTypes]
    ]
]
