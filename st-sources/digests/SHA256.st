HashFunction subclass: SHA256 [
    <comment: 'I compute SHA-256.'>

    "Private"
    newState [ <primitive: 'sha256Start'> ]
    add: context bytes: bytes [ <primitive: 'sha256Add' error: why> ^self primitiveFailed: why ]
    digestOf: context [ <primitive: 'sha256Value' error: why> ^self primitiveFailed: why ]
]
