CNumberType subclass: CIntegerType [
    <comment: 'I am one of C''s integer types. I answer Integers, and also take Characters and Booleans.'>

    CIntegerType class >> kindForSize: bytes signed: aBoolean [
        ^((aBoolean ifTrue: ['int'] ifFalse: ['uint']) , (8 * bytes) printString) asSymbol
    ]

    isSigned [ ^isSigned ]

    "Private"
    isIntegerType [ ^true ]
    isByte [ ^size = 1 ]
    isLike: aType [ ^aType isIntegerType and: [aType size = size] ]
    isElementOf: anArray [ ^(anArray isKindOf: AbstractFloatArray) not and: [(CPointer elementSizeOf: anArray) = size] ]
    holds: anInteger [
        ^anInteger < 0
            ifTrue: [isSigned and: [anInteger bitInvert highBit < (8 * size)]]
            ifFalse: [anInteger highBit + isSigned asBit <= (8 * size)]
    ]
    wrap: anInteger [ ^self fromBits: anInteger width: 8 * size ]
    fromBits: bits width: width [
        | low |
        low := bits bitAnd: (1 << width) - 1.
        ^(isSigned and: [low >> (width - 1) = 1]) ifTrue: [low - (1 << width)] ifFalse: [low]
    ]
    bitsFor: anObject width: width [
        | number |
        number := self plain: anObject.
        (self fromBits: number width: width) = number
            ifFalse: [^self refuse: anObject because: 'does not fit ' , width printString , ' bits of ' , name].
        ^number bitAnd: (1 << width) - 1
    ]
    plain: anObject [
        | number |
        number := self integerFor: anObject.
        (self holds: number) ifTrue: [^number].
        "Whether plain char has a sign depends on the processor, so it takes a byte either way."
        (name = 'char' and: [number between: -128 and: 255]) ifTrue: [^self wrap: number].
        ^self refuse: anObject because: 'does not fit ' , name
    ]
    integerFor: anObject [
        anObject isInteger ifTrue: [^anObject].
        anObject isCharacter ifTrue: [^anObject codePoint].
        ^anObject isBoolean ifTrue: [anObject asBit] ifFalse: [self refuse: anObject because: 'is not an Integer']
    ]
]
