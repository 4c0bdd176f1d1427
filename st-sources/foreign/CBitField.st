CField subclass: CBitField [
    | width shift |
    <comment: 'I am a member that has only so many bits. My offset is that of the byte with the first of them.'>

    CBitField class >> named: aSymbolOrNil type: aType width: bits [
        ^(self named: aSymbolOrNil type: aType) setWidth: bits
    ]

    width [ ^width ]

    "Private"
    setWidth: bits [ width := bits ]
    alignment [ ^name ifNil: [1] ifNotNil: [super alignment] ]
    placeFrom: bit [
        | unit start |
        unit := 8 * type size.
        start := alignment > 1 ifTrue: [bit roundUpTo: 8 * alignment] ifFalse: [bit].
        (width = 0 or: [isPacked not and: [start \\ unit + width > unit]]) ifTrue: [start := start roundUpTo: unit].
        offset := start // 8.
        shift := start \\ 8.
        ^start + width
    ]
    byteCount [ ^shift + width + 7 // 8 ]
    bytesIn: aPointer [ ^aPointer offsetBy: offset size: self byteCount type: CScope byte ]
    bitsAt: bytes [ ^bytes asArray reversed inject: 0 into: [:bits :each | bits << 8 + each] ]

    readFrom: aPointer [ ^type fromBits: (self bitsAt: (self bytesIn: aPointer)) >> shift width: width ]
    write: anObject to: aPointer [
        | bytes bits |
        bytes := self bytesIn: aPointer.
        bits := (self bitsAt: bytes) bitClear: (1 << width) - 1 << shift.
        bits := bits bitOr: (type bitsFor: anObject width: width) << shift.
        1 to: bytes size do: [:index | bytes at: index put: (bits byteAt: index)]
    ]
    addressIn: aPointer [ ^CError signal: 'The bit-field ' , name , ' has no address' ]
    scalarsAt: start do: aBlock [
        1 to: self byteCount do: [:index | aBlock value: start + offset + index - 1 value: CScope byte]
    ]
]
