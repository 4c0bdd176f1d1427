ByteArray extend [
    gzipped [ ^(MemoryStream new gzip closeAfter: [:out | out nextPutAll: self; yourself]) bytes ]
    gunzipped [ ^(MemoryStream on: self) gzip binary closeAfter: [:in | in upToEnd] ]
    decodeWith: encoding [
        "The String that I stand for in that encoding, line ends and all."
        ^((MemoryStream on: self) encoding: encoding; binary; closeAfter: [:in | in upToEnd]) utf8Decoded
    ]
]

String extend [
    gzipped [ "Of my UTF-8." ^self utf8Encoded gzipped ]
    encodeWith: encoding [
        ^((MemoryStream new encoding: encoding) closeAfter: [:out | out nextPutAll: self; yourself]) bytes
    ]
]
