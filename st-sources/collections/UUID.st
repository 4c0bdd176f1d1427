ByteArray subclass: UUID [
    <comment: 'I am 16 bytes that name something uniquely. A new one is random, of version 4.'>

    UUID class >> new [
        | uuid |
        uuid := self withAll: ((1 to: 4) flatCollect: [:each | Random systemSeed \\ (1 << 32) asByteArrayOfSize: 4]).
        uuid at: 7 put: (uuid at: 7) \\ 16 + 16r40; at: 9 put: (uuid at: 9) \\ 64 + 16r80.
        ^uuid
    ]
    UUID class >> nilUUID [ ^self new: 16 ]
    UUID class >> fromString: aString [
        (aString matchesRegex: '[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}')
            ifFalse: [^InvalidArgument signal: aString printString , ' is not a UUID'].
        ^self readHexFrom: (aString copyWithout: $-)
    ]

    species [ ^ByteArray ]
    isNilUUID [ ^self allSatisfy: [:each | each = 0] ]
    < other [ ^self asInteger < other asInteger ]
    <= other [ ^self asInteger <= other asInteger ]
    asString [ ^'-' join: (#(0 4 6 8 10 16) overlappingPairsCollect: [:a :b | (self copyFrom: a + 1 to: b) hex]) ]
    printOn: aStream [ aStream nextPutAll: self asString ]
]
