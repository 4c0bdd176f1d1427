Object subclass: FileBuffer [
    | bytes start end |
    <comment: 'I hold bytes on their way between a FileStream and its file: those after the first start, up to end. I
begin small and grow only for a stream that is used much. Primitives know my variables and the first of my subclasses by
position.'>

    initialize [
        bytes := ByteArray new: 2048.
        start := end := 0
    ]

    size [ ^end - start ]
    canGrow [
        "Never into a large object, which a full heap would refuse."
        ^bytes size < 65536
    ]
    grow [ bytes := (ByteArray new: bytes size * 2) replaceFrom: 1 to: end with: bytes startingAt: 1; yourself ]
]
