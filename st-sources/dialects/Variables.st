"Instance variables that library classes have elsewhere and not here. Subclasses and extensions use them all the same,
so an accessor marked <variable> stands in for each."

DateAndTime extend [
    nanos [ <variable> ^self nanoSecond ]
]

Duration extend [
    nanos [ <variable> ^self nanoSeconds ]
]

Set extend [
    array [ <variable> ^self asArray ]
]

Dictionary extend [
    array [ <variable> ^self associations ]
]

Message extend [
    args [ <variable> ^arguments ]
]

PositionableStream extend [
    ptr [ <variable> ^position + 1 ]
    ptr: index [ <variable> position := index - 1 ]
    endPtr [ <variable> ^readLimit ]
    endPtr: index [ <variable> readLimit := index ]
]

OrderedDictionary extend [
    dictionaryClass [ ^Dictionary ]
    dictionary [ <variable> ^EntriesView of: self ]
    dictionary: aDictionary [
        <variable>
        | entries |
        entries := aDictionary associationCopies.
        self setCapacity: entries size.
        entries do: [:each | super at: each key put: each value]
    ]
    orderedKeys [ <variable> ^super keys ]
    orderedKeys: keys [
        "Those that I have come first, in this order."
        <variable>
        | old new |
        old := self dictionary.
        new := self dictionaryClass new.
        keys , old keys do: [:key | old at: key ifPresent: [:value | new at: key put: value]].
        self perform: #dictionary: withArguments: {new} inSuperclass: OrderedDictionary
    ]
]

Dictionary subclass: EntriesView [
    | owner |
    <comment: 'I am an OrderedDictionary''s entries, out of reach of what its subclass has overridden.'>

    EntriesView class >> of: anOrderedDictionary [ ^self new setOwner: anOrderedDictionary ]

    setOwner: anOrderedDictionary [ owner := anOrderedDictionary ]

    size [ ^self ask: #size with: #() ]
    includesKey: key [ ^self ask: #includesKey: with: {key} ]
    at: key ifAbsent: aBlock [ ^self ask: #at:ifAbsent: with: {key. aBlock} ]
    at: key put: value [ ^self ask: #at:put: with: {key. value} ]
    associationAt: key ifAbsent: aBlock [ ^self ask: #associationAt:ifAbsent: with: {key. aBlock} ]
    removeKey: key ifAbsent: aBlock [ ^self ask: #removeKey:ifAbsent: with: {key. aBlock} ]
    removeAll [ self ask: #removeAll with: #() ]
    keysAndValuesDo: aBlock [ self ask: #keysAndValuesDo: with: {aBlock} ]
    associationsDo: aBlock [ self ask: #associationsDo: with: {aBlock} ]
    species [ ^owner dictionaryClass ]
    copyEmpty [ ^self species new ]
    copy [ ^self copyEmpty addAll: self; yourself ]

    "Private"
    ask: selector with: arguments [ ^owner perform: selector withArguments: arguments inSuperclass: OrderedDictionary ]
]

OrderedIdentityDictionary extend [
    dictionaryClass [ ^IdentityDictionary ]
]
