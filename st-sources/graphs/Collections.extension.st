"Collections that hash or grow stand in a graph as their elements, so a file does not depend on how they keep those.
They are filled again without add: or at:put:, to which a subclass may have given more work."

HashedCollection extend [
    HashedCollection class >> graphKind [ ^self isVariable ifFalse: [#set] ]
    HashedCollection class >> transientVariables [
        ^#(hashTable keySlots valueSlots tally firstEntry lastEntry nilEntry)
    ]

    "Private"
    graphElements [ ^Array new: self size streamContents: [:out | self entriesDo: [:entry :key | out nextPut: key]] ]
    restoreElements: keys [ keys do: [:each | self addEntryFor: each hash: (self hashOf: each)] ]
]

Dictionary extend [
    Dictionary class >> graphKind [ ^self isVariable ifFalse: [#dictionary] ]

    "Private"
    graphElements [
        ^Array new: 2 * self size streamContents: [:out |
            self entriesDo: [:entry :key |
                self elementOfEntry: entry ifPresent: [:value | out nextPut: key; nextPut: value]]]
    ]
    restoreElements: keysAndValues [
        1 to: keysAndValues size by: 2
            do: [:index | self restore: (keysAndValues at: index) value: (keysAndValues at: index + 1)]
    ]
    restore: key value: value [
        | entry |
        entry := self addEntryFor: key hash: (self hashOf: key).
        valueSlots at: entry put: value
    ]
]

WeakKeyDictionary extend [ restore: key value: value [ self at: key put: value ] ]
WeakValueDictionary extend [ restore: key value: value [ self at: key put: value ] ]

OrderedCollection extend [
    OrderedCollection class >> graphKind [ ^self isVariable ifFalse: [#sequence] ]
    OrderedCollection class >> transientVariables [ ^#(array firstIndex lastIndex displacement) ]

    "Private"
    graphElements [ ^self asArray ]
    restoreElements: anArray [ self setArray: anArray size: anArray size ]
]

OrderedDictionary class extend [ transientVariables [ ^#(ranks) ] ]
SortedCollection class extend [ transientVariables [ ^#(moves isPending) ] ]
LinkedList class extend [ transientVariables [ ^#(trail displacement) ] ]
Bag class extend [ transientVariables [ ^#(totals totalledKeys) ] ]
