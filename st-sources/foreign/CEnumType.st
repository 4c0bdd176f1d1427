CIntegerType subclass: CEnumType [
    | constants |
    <comment: 'I am an enum. I answer Integers, and also take the names of my constants as Symbols.'>

    CEnumType class >> tag: tagOrNil constants: anOrderedDictionary [
        | low high largest bytes |
        low := anOrderedDictionary min.
        high := anOrderedDictionary max.
        largest := low < 0 ifTrue: [low bitInvert max: high] ifFalse: [high >> 1].
        bytes := largest < 16r80000000 ifTrue: [4] ifFalse: [8].
        ^(self named: 'enum ' , (tagOrNil ifNil: ['{...}']) kind: (self kindForSize: bytes signed: low < 0))
            setConstants: anOrderedDictionary
    ]

    nameOf: anInteger [ "The first constant with that value, or nil." ^constants keyAtValue: anInteger ifAbsent: [nil] ]

    "Private"
    setConstants: anOrderedDictionary [ constants := anOrderedDictionary ]
    nameIfAnonymous: aString [ (name endsWith: '}') ifTrue: [name := aString] ]
    integerFor: anObject [
        anObject isSymbol ifFalse: [^super integerFor: anObject].
        ^constants at: anObject ifAbsent: [self refuse: anObject because: 'is not a constant of ' , name]
    ]
]
