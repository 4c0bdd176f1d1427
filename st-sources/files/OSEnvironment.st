Object subclass: OSEnvironment [
    <comment: 'I am the environment variables of this run, which the commands that it starts inherit.'>

    OSEnvironment class >> current [ ^self new ]

    at: name [ ^self at: name ifAbsent: [self error: 'the environment has no variable ' , name] ]
    at: name ifAbsent: aBlock [ ^(self lookUp: name) ifNil: [aBlock value] ]
    at: name ifPresent: aBlock [ ^(self lookUp: name) ifNotNil: [:value | aBlock cull: value] ]
    at: name ifPresent: aBlock ifAbsent: absentBlock [ ^aBlock cull: (self at: name ifAbsent: [^absentBlock value]) ]
    at: name put: value [
        self set: name to: value.
        ^value
    ]
    removeKey: name [ <primitive: 'environmentRemove' error: why> ^Posix cannot: 'unset' on: name because: why ]
    includesKey: name [ ^(self lookUp: name) notNil ]
    keys [ ^self asDictionary keys ]
    keysAndValuesDo: aBlock [ self entries do: [:each | aBlock value: (each copyUpTo: $=) value: (each copyAfter: $=)] ]
    asDictionary [
        | variables |
        variables := Dictionary new.
        self keysAndValuesDo: [:name :value | variables at: name put: value].
        ^variables
    ]

    "Private"
    entries [ <primitive: 'environmentEntries'> ]
    lookUp: name [ <primitive: 'environmentAt' error: why> ^Posix cannot: 'look up' on: name printString because: why ]
    set: name to: value [ <primitive: 'environmentAtPut' error: why> ^Posix cannot: 'set' on: name because: why ]
]
