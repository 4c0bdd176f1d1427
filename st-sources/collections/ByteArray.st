UnsignedArray subclass: ByteArray [
    <shape: #byte>
    <comment: 'My elements are integers from 0 to 255. I am written #[1 2].'>

    ByteArray class >> readHexFrom: aString [
        aString size odd ifTrue: [^InvalidArgument signal: 'A byte takes two hexadecimal digits'].
        ^self withAll: (aString pairsCollect: [:high :low | (self hexValueOf: high) * 16 + (self hexValueOf: low)])
    ]
    ByteArray class >> hexValueOf: aCharacter [
        ^('0123456789abcdef'
            indexOf: aCharacter asLowercase
            ifAbsent: [InvalidArgument signal: aCharacter printString, ' is not a hexadecimal digit']) - 1
    ]

    asByteArray [ ^self ]
    isLiteral [ ^self class == ByteArray ]
    asByteArrayOfSize: size [ ^self asInteger asByteArrayOfSize: size ]
    asInteger [
        | half |
        self size <= 8 ifTrue: [^self inject: 0 into: [:number :each | (number bitShift: 8) + each]].
        half := self size // 2.
        ^(self allButLast: half) asInteger << (8 * half) + (self last: half) asInteger
    ]
    hex [
        ^self
            flatCollect: [:each | '0123456789abcdef' atAll: {each // 16 + 1. each \\ 16 + 1}]
            as: String
    ]
    byteAt: index [ ^self at: index ]
    byteAt: index put: aByte [ ^self at: index put: aByte ]

    unsignedAt: index size: count bigEndian: isBig [
        | bytes |
        bytes := self copyFrom: index to: index + count - 1.
        ^(isBig ifTrue: [bytes] ifFalse: [bytes reversed]) asInteger
    ]
    unsignedAt: index put: anInteger size: count bigEndian: isBig [
        (anInteger bitShift: count * -8) = 0
            ifFalse: [^InvalidArgument signal: anInteger printString, ' does not fit ', count printString, ' bytes'].
        self checkFrom: index to: index + count - 1.
        count > 8 ifTrue: [| low high |
            low := count // 2.
            high := anInteger >> (8 * low).
            self unsignedAt: (isBig ifTrue: [index] ifFalse: [index + low])
                put: high size: count - low bigEndian: isBig.
            self unsignedAt: (isBig ifTrue: [index + count - low] ifFalse: [index])
                put: anInteger - (high << (8 * low)) size: low bigEndian: isBig.
            ^anInteger].
        0 to: count - 1 do: [:place |
            self
                at: index + (isBig ifTrue: [count - 1 - place] ifFalse: [place])
                put: ((anInteger bitShift: place * -8) bitAnd: 255)].
        ^anInteger
    ]
    unsignedShortAt: index bigEndian: isBig [ ^self unsignedAt: index size: 2 bigEndian: isBig ]
    unsignedLongAt: index bigEndian: isBig [ ^self unsignedAt: index size: 4 bigEndian: isBig ]
    unsignedShortAt: index put: value bigEndian: isBig [ ^self unsignedAt: index put: value size: 2 bigEndian: isBig ]
    unsignedLongAt: index put: value bigEndian: isBig [ ^self unsignedAt: index put: value size: 4 bigEndian: isBig ]

    printOn: aStream [
        aStream nextPutAll: '#['.
        self printElementsOn: aStream.
        aStream nextPut: $]
    ]
]
