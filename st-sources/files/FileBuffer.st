Object subclass: FileBuffer [
    | bytes start end |
    <comment: 'I hold bytes on their way between a BufferedStream and the outside: those after the first start, up to
end. I begin small and grow only for a stream that is used much. Primitives know my variables and the first of my
subclasses by position.'>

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
    discard [ start := end := 0 ]
    shrinkIfEmpty [ (bytes size > 2048 and: [start = end]) ifTrue: [self discard. bytes := ByteArray new: 2048] ]
    takeBytes: limit [
        "Of those that I hold."
        ^bytes copyFrom: start + 1 to: (start := start + (limit min: end - start))
    ]
    peekBytes: limit [ ^bytes copyFrom: start + 1 to: start + (limit min: end - start) ]
    append: aByteArray [ self append: aByteArray size of: aByteArray after: 0 ]
    append: count of: aByteArray after: offset [
        "Never waits, however large that makes me."
        <atomic>
        [bytes size - end < count] whileTrue: [self grow].
        bytes replaceFrom: end + 1 to: end + count with: aByteArray startingAt: offset + 1.
        end := end + count
    ]
    move: count to: aBuffer [
        <atomic>
        aBuffer append: count of: bytes after: start.
        start := start + count
    ]
]
