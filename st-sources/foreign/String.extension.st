String extend [
    asCString [
        "A char pointer to a copy of me in C's memory, as UTF-8 with a NUL after it."
        ^CScope char newWithAll: self cBytes
    ]

    "Private"
    cBytes [
        <primitive: 'cEncodeText'>
        ^InvalidArgument signal: self shortPrintString , ' holds a NUL or a surrogate, which a C string cannot'
    ]
]
