Object subclass: CurlSink [
    | slots file |
    <comment: 'I am a FILE in memory, which libcurl writes to.'>

    "Private"
    initialize [
        slots := CType void pointer new: 2.
        file := Curl openMemoryAt: slots size: slots + 1
    ]
    file [ ^file ]
    take [
        "What has been written since I was last asked, or nil."
        | count bytes |
        (count := Curl positionIn: file) = 0 ifTrue: [^nil].
        Curl flush: file.
        bytes := slots value bytes: count.
        Curl rewind: file.
        ^bytes
    ]
    close [
        Curl close: file; free: slots value.
        slots free
    ]
]
