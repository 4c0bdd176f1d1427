SystemDictionary extend [
    getenv: name [ ^OSEnvironment current at: name ifAbsent: [nil] ]
]
