ByteArray extend [
    ByteArray class >> base64Digits [ ^'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/' ]

    base64Encoded [
        ^String streamContents: [:out |
            1 to: self size by: 3 do: [:start | | bits |
                bits := (start to: start + 2) inject: 0
                    into: [:sum :index | sum * 256 + (self at: index ifAbsent: [0])].
                0 to: 3 do: [:place |
                    out nextPut: (start + place - 1 > self size
                        ifTrue: [$=]
                        ifFalse: [ByteArray base64Digits at: (bits >> (18 - (6 * place)) bitAnd: 63) + 1])]]]
    ]
    utf8Decoded [
        <primitive: 'utf8Decoded' error: why>
        why == #badValue ifTrue: [^EncodingError signal: 'the bytes are not UTF-8'].
        ^self retry: [self utf8Decoded] after: why
    ]
    asString [
        "One Character for each byte, as in Latin-1."
        | string |
        string := String new: self size.
        1 to: self size do: [:index | string at: index put: (Character value: (self at: index))].
        ^string
    ]
]
