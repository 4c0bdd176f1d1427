HashFunction subclass: MD5 [
    <comment: 'I compute MD5, which finds accidents but is no proof against forgery.'>

    "Private"
    newState [ <primitive: 'md5Start'> ]
    add: context bytes: bytes [ <primitive: 'md5Add' error: why> ^self primitiveFailed: why ]
    digestOf: context [ <primitive: 'md5Value' error: why> ^self primitiveFailed: why ]
]
