HashFunction subclass: SHA512 [
    <comment: 'I compute SHA-512.'>

    SHA512 class >> blockSize [ ^128 ]

    "Private"
    newState [ <primitive: 'sha512Start'> ]
    add: context bytes: bytes [ <primitive: 'sha512Add' error: why> ^self primitiveFailed: why ]
    digestOf: context [ <primitive: 'sha512Value' error: why> ^self primitiveFailed: why ]
]
