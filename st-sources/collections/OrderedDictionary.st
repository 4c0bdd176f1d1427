Dictionary subclass: OrderedDictionary [
    <comment: 'I am a dictionary whose order matters: my keys have indices, and I equal only one with the same order.'>

    indexOfKey: key [ ^self withoutGaps entryFor: key ]
    indexOfKey: key ifAbsent: aBlock [ ^(self includesKey: key) ifTrue: [self indexOfKey: key] ifFalse: [aBlock value] ]
    keyAtIndex: index [ ^self keyAtIndex: index ifAbsent: [self errorSubscriptBounds: index] ]
    keyAtIndex: index ifAbsent: aBlock [
        (index between: 1 and: tally) ifFalse: [^aBlock value].
        index = 1 ifTrue: [^keySlots at: firstEntry].
        self withoutGaps.
        ^keySlots at: index
    ]
    withoutGaps [ tally < lastEntry ifTrue: [self rehash] ]

    = other [ ^super = other and: [self keys = other keys] ]
]
