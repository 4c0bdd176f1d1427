CNumberType subclass: CFloatType [
    <comment: 'I am float, double or long double. I take any Number, and answer a Float.'>

    "Private"
    isElementOf: anArray [ ^(anArray isKindOf: AbstractFloatArray) and: [(CPointer elementSizeOf: anArray) = size] ]
    plain: anObject [
        | rounded |
        anObject isNumber ifFalse: [^self refuse: anObject because: 'is not a number'].
        rounded := size = 4 ifTrue: [(FloatArray with: anObject asFloat) first] ifFalse: [anObject asFloat].
        (rounded isInfinite and: [anObject isInfinite not])
            ifTrue: [^self refuse: anObject because: 'does not fit ' , name].
        ^rounded
    ]
]
