String extend [
    sha256 [ ^SHA256 hashMessage: self ]
    md5 [ ^MD5 hashMessage: self ]
]

ByteArray extend [
    sha256 [ ^SHA256 hashMessage: self ]
    md5 [ ^MD5 hashMessage: self ]
    equalsInConstantTime: other [
        "For secrets: the time does not tell where the first difference is."
        | differences |
        self size = other size ifFalse: [^false].
        differences := 0.
        self with: other do: [:mine :its | differences := differences bitOr: (mine bitXor: its)].
        ^differences = 0
    ]
]

FileReference extend [
    sha256 [ ^self binaryReadStreamDo: [:in | SHA256 hashStream: in] ]
    md5 [ ^self binaryReadStreamDo: [:in | MD5 hashStream: in] ]
]
