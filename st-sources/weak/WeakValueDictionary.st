Dictionary subclass: WeakValueDictionary [
    <comment: 'I do not keep my values alive. When one dies its entry is gone, and to store nil is to remove the key. I
let go of such a key when I next come across it. My tally counts values.'>

    newValueSlots: capacity [ ^WeakSlots new: capacity ]
    size [ ^tally := valueSlots countUnlessStill: tally ]

    at: key ifAbsent: aBlock [ ^(super at: key ifAbsent: []) ifNil: [aBlock value] ]
    at: key put: value [
        value ifNil: [self removeKey: key ifAbsent: []. ^nil].
        ^super at: key put: value
    ]
    removeKey: key ifAbsent: aBlock [ ^(super removeKey: key ifAbsent: []) ifNil: [aBlock value] ]
    keysAndValuesDo: aBlock [ super keysAndValuesDo: [:key :value | value ifNotNil: [aBlock value: key value: value]] ]

    entryFor: key hash: hash [
        | entry |
        entry := super entryFor: key hash: hash.
        ^(entry = 0 or: [self dropIfDead: entry]) ifTrue: [0] ifFalse: [entry]
    ]
    rebuildFor: capacity [
        firstEntry to: lastEntry do: [:entry | self dropIfDead: entry].
        super rebuildFor: capacity
    ]
    dropIfDead: entry [
        "Answers whether it was."
        (valueSlots at: entry) ifNotNil: [^false].
        keySlots at: entry put: nil.
        entry = nilEntry ifTrue: [nilEntry := 0].
        ^true
    ]
]
