SystemDictionary extend [
    os [ ^OSPlatform current ]
    getenv: name [ ^OSEnvironment current at: name ifAbsent: [nil] ]
]
