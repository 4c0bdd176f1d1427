HashFunction subclass: SHA1 [
    <comment: 'I compute SHA-1, which finds accidents but is no proof against forgery.'>

    "Private"
    newState [ <primitive: 'sha1Start'> ]
    add: context bytes: bytes [ <primitive: 'sha1Add' error: why> ^self primitiveFailed: why ]
    digestOf: context [ <primitive: 'sha1Value' error: why> ^self primitiveFailed: why ]
]
