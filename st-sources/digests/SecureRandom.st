Random subclass: SecureRandom [
    <comment: 'I am a stream of random numbers from the system, fit for keys and passwords. I take no seed.'>

    SecureRandom class [
        default [ ^self new ]
        bytes: count [ ^self fill: (ByteArray new: count) ]
        token [ "32 random bytes, in hexadecimal." ^(self bytes: 32) hex ]

        "Private"
        fill: aByteArray [ <primitive: 'fillRandomly' error: why> ^self primitiveFailed: why ]
    ]

    seed: aNumber [ ^self error: 'A SecureRandom takes no seed' ]
    nextWord [ ^Random systemSeed ]
]
