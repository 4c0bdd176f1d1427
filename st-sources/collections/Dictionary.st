HashedCollection subclass: Dictionary [
    <comment: 'I map keys to values, and my elements are the values. I keep no Associations: those that I answer are
made on demand, and changing one changes me only during associationsDo:.'>

    Dictionary class >> newFromPairs: keysAndValues [
        | result |
        result := self new.
        keysAndValues pairsDo: [:key :value | result at: key put: value].
        ^result
    ]
    Dictionary class >> newFromKeys: keys andValues: values [
        | result |
        result := self new.
        keys with: values do: [:key :value | result at: key put: value].
        ^result
    ]
    Dictionary class >> from: associations [ ^self newFrom: associations ]

    newValueSlots: capacity [ ^Array new: capacity ]
    isDictionary [ ^true ]

    "Accessing"

    at: key [ ^self at: key ifAbsent: [self errorKeyNotFound: key] ]
    at: key ifAbsent: aBlock [
        | entry |
        entry := self entryFor: key hash: (self hashOf: key).
        ^entry = 0 ifTrue: [aBlock value] ifFalse: [valueSlots at: entry]
    ]
    at: key put: value [
        | hash entry |
        hash := self hashOf: key.
        (entry := self entryFor: key hash: hash) = 0 ifTrue: [entry := self addEntryFor: key hash: hash].
        ^valueSlots at: entry put: value
    ]
    at: key ifAbsentPut: aBlock [ ^self at: key ifAbsent: [self at: key put: aBlock value] ]
    at: key ifPresent: aBlock [ ^self at: key ifPresent: aBlock ifAbsent: [] ]
    at: key ifPresent: aBlock ifAbsent: absentBlock [ ^aBlock cull: (self at: key ifAbsent: [^absentBlock value]) ]
    at: key ifPresent: aBlock ifAbsentPut: absentBlock [
        ^self at: key ifPresent: aBlock ifAbsent: [self at: key put: absentBlock value]
    ]
    at: key update: aBlock [ ^self at: key put: (aBlock value: (self at: key)) ]
    at: key update: aBlock initial: initial [ ^self at: key put: (self at: key ifPresent: aBlock ifAbsent: initial) ]
    at: key at: innerKey [ ^(self at: key) at: innerKey ]
    at: key at: innerKey ifAbsent: aBlock [ ^(self at: key ifAbsent: [^aBlock value]) at: innerKey ifAbsent: aBlock ]
    at: key at: innerKey put: value [ ^(self at: key ifAbsentPut: [self copyEmpty]) at: innerKey put: value ]
    at: key at: innerKey ifAbsentPut: aBlock [
        ^(self at: key ifAbsentPut: [self copyEmpty]) at: innerKey ifAbsentPut: aBlock
    ]
    associationAt: key [ ^key -> (self at: key) ]
    associationAt: key ifAbsent: aBlock [ ^key -> (self at: key ifAbsent: [^aBlock value]) ]

    atAll: keys [ ^keys collect: [:key | self at: key] ]
    keyAtValue: value [ ^self keyAtValue: value ifAbsent: [nil] ]
    keyAtValue: value ifAbsent: aBlock [
        self keysAndValuesDo: [:key :each | value = each ifTrue: [^key]].
        ^aBlock value
    ]
    keyAtIdentityValue: value [ ^self keyAtIdentityValue: value ifAbsent: [ValueNotFound signalFor: value in: self] ]
    keyForIdentity: value [ ^self keyAtIdentityValue: value ifAbsent: [nil] ]
    keyAtIdentityValue: value ifAbsent: aBlock [
        self keysAndValuesDo: [:key :each | value == each ifTrue: [^key]].
        ^aBlock value
    ]

    keys [ ^self arrayOf: [:key :value | key] ]
    keysSortedSafely [ ^self keys sorted ]
    values [ ^self arrayOf: [:key :value | value] ]
    associations [ ^self arrayOf: [:key :value | key -> value] ]
    arrayOf: aBlock [
        | result |
        result := OrderedCollection new: self size.
        self keysAndValuesDo: [:key :value | result addLast: (aBlock value: key value: value)].
        ^result asArray
    ]

    includesKey: key [ ^(self entryFor: key) > 0 ]
    includesAssociation: anAssociation [ ^(self at: anAssociation key ifAbsent: [^false]) = anAssociation value ]
    includesIdentity: anObject [ ^self identityIncludes: anObject ]

    "Adding and removing"

    add: anAssociation [
        self at: anAssociation key put: anAssociation value.
        ^anAssociation
    ]
    addAll: aCollection [
        "Takes a dictionary, or a collection of Associations."
        aCollection isDictionary ifFalse: [^super addAll: aCollection].
        aCollection keysAndValuesDo: [:key :value | self at: key put: value].
        ^aCollection
    ]
    removeKey: key [ ^self removeKey: key ifAbsent: [self errorKeyNotFound: key] ]
    removeKey: key ifAbsent: aBlock [
        | entry value |
        (entry := self entryFor: key) = 0 ifTrue: [^aBlock value].
        value := valueSlots at: entry.
        self removeEntry: entry.
        ^value
    ]
    removeAllKeys: keys [ keys do: [:key | self removeKey: key] ]
    removeAllKeys: keys ifAbsent: aBlock [ keys do: [:key | self removeKey: key ifAbsent: [aBlock cull: key]] ]
    removeKeys: keys [ self removeAllKeys: keys ifAbsent: [] ]
    keysAndValuesRemove: aBlock [
        self keysAndValuesDo: [:key :value | (aBlock value: key value: value) ifTrue: [self removeKey: key]]
    ]
    removeAllSuchThat: aBlock [ self keysAndValuesRemove: [:key :value | aBlock value: value] ]
    remove: anObject ifAbsent: aBlock [ ^self error: 'A dictionary removes by key; use removeKey:' ]

    "Enumerating"

    keysAndValuesDo: aBlock [ self entriesDo: [:entry :key | aBlock value: key value: (valueSlots at: entry)] ]
    do: aBlock [ self valuesDo: aBlock ]
    valuesDo: aBlock [ self keysAndValuesDo: [:key :value | aBlock value: value] ]
    keysDo: aBlock [ self keysAndValuesDo: [:key :value | aBlock value: key] ]
    associationsDo: aBlock [
        self keysAndValuesDo: [:key :value | | association |
            aBlock value: (association := key -> value).
            (association value ~~ value and: [self includesKey: key]) ifTrue: [self at: key put: association value]]
    ]
    collect: aBlock [
        | result |
        result := self copyEmpty.
        self keysAndValuesDo: [:key :value | result at: key put: (aBlock value: value)].
        ^result
    ]
    select: aBlock [ ^self associationsSelect: [:each | aBlock value: each value] ]
    associationsSelect: aBlock [
        | result |
        result := self copyEmpty.
        self associationsDo: [:each | (aBlock value: each) ifTrue: [result add: each]].
        ^result
    ]
    flatCollect: aBlock [ ^self flatCollect: aBlock as: OrderedCollection ]
    groupedBy: aBlock [ ^self values groupedBy: aBlock ]
    union: aDictionary [ ^self , aDictionary ]
    intersection: aDictionary [ ^self associationsSelect: [:each | aDictionary includesAssociation: each] ]
    difference: aDictionary [ ^self associationsSelect: [:each | (aDictionary includesKey: each key) not] ]

    "Comparing and printing"

    = other [
        self == other ifTrue: [^true].
        (self species == other species and: [self size = other size]) ifFalse: [^false].
        self keysAndValuesDo: [:key :value | (other at: key ifAbsent: [^false]) = value ifFalse: [^false]].
        ^true
    ]
    hash [
        | hash |
        hash := self size.
        self keysAndValuesDo: [:key :value | hash := hash + ((self hashOf: key) + value hash) hashMultiply].
        ^hash
    ]
    printElementsOn: aStream [ self associations printElementsOn: aStream ]
    errorKeyNotFound: key [ ^KeyNotFound signalFor: key in: self ]
]

"GNU Smalltalk's name for a Dictionary that keeps no Associations, as this one keeps none."
LookupTable := Dictionary.
