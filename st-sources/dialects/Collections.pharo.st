"Pharo's, Squeak's and Cuis's names in the collections."

Collection extend [
    do: aBlock displayingProgress: label [ self do: aBlock ]
    errorSizeMismatch [ ^SizeMismatch signal: 'The collections differ in size' ]
    asIdentityBag [ ^IdentityBag withAll: self ]
    asCharacterSet [ ^CharacterSet withAll: self ]
    select: aBlock thenReject: rejectBlock [ ^(self select: aBlock) reject: rejectBlock ]
    intersects: aCollection [ ^self includesAny: aCollection ]
    sum: aBlock ifEmpty: emptyBlock [ ^self isEmpty ifTrue: [emptyBlock value] ifFalse: [self sum: aBlock] ]
    average: aBlock ifEmpty: emptyBlock [ ^self isEmpty ifTrue: [emptyBlock value] ifFalse: [self average: aBlock] ]
    max: aBlock ifEmpty: emptyBlock [ ^self isEmpty ifTrue: [emptyBlock value] ifFalse: [self max: aBlock] ]
    product: aBlock [ ^self inject: 1 into: [:product :each | product * (aBlock value: each)] ]
    adaptToPoint: aPoint andSend: selector [ ^self collect: [:each | aPoint perform: selector with: each] ]
]

SequenceableCollection extend [
    takeFirst: count [ "Or all, if I have fewer." ^self first: (count min: self size) ]
    copyLast: count [ ^self last: count ]
    copyFrom: start count: count [ ^self copyFrom: start to: start + count - 1 ]
    withoutLast: count [ ^self allButLast: count ]
    indexOfMax [ ^self indexOf: self max ]
    indexOfMin [ ^self indexOf: self min ]
    indexOfAnyOf: elements ifAbsent: aBlock [ ^self indexOfAnyOf: elements startingAt: 1 ifAbsent: aBlock ]
    lastIndexOfAnyOf: elements [ ^self lastIndexOfAnyOf: elements startingAt: self size ifAbsent: [0] ]
    bind: aBlock [ ^aBlock valueWithEnoughArguments: self ]
    splitOn: separator indicesDo: aBlock [ separator split: self indicesDo: aBlock ]
    piecesCutWhere: testBlock do: aBlock [ (self piecesCutWhere: testBlock) do: aBlock ]
    with: second with: third collect: aBlock [
        | results |
        results := OrderedCollection new.
        self with: second with: third do: [:a :b :c | results addLast: (aBlock value: a value: b value: c)].
        ^self species withAll: results
    ]
    paddedWith: other do: aBlock [
        "With nil for what the shorter lacks."
        1 to: (self size max: other size)
            do: [:index | aBlock value: (self at: index ifAbsent: [nil]) value: (other at: index ifAbsent: [nil])]
    ]
    withIndexDetect: aBlock ifNone: noneBlock [
        self withIndexDo: [:each :index | (aBlock value: each value: index) ifTrue: [^each]].
        ^noneBlock value
    ]
    mergeSortFrom: start to: stop by: aBlock [
        self replaceFrom: start to: stop with: ((self copyFrom: start to: stop) asArray sort: aBlock) startingAt: 1
    ]
]

OrderedCollection extend [
    removeIndex: index [ ^self removeAt: index ]
    addAllFirstUnlessAlreadyPresent: elements [
        elements reverseDo: [:each | (self includes: each) ifFalse: [self addFirst: each]].
        ^elements
    ]
]

Dictionary extend [
    bindingOf: key [ ^self associationAt: key ifAbsent: [nil] ]
    bindingsDo: aBlock [ self associationsDo: aBlock ]
    keysAndValuesDo: aBlock separatedBy: separatorBlock [
        self keys do: [:key | aBlock value: key value: (self at: key)] separatedBy: separatorBlock
    ]
    associationsRemove: aBlock [ self keysAndValuesRemove: [:key :value | aBlock value: key -> value] ]
    declare: key from: aDictionary [
        "Moves it here if I lack it and that has it, or else gives it the value nil."
        self at: key ifAbsentPut: [aDictionary removeKey: key ifAbsent: [nil]]
    ]
]

OrderedDictionary extend [
    identityIndexOfKey: key [ ^self keys identityIndexOf: key ]
    identityIndexOfKey: key ifAbsent: aBlock [ ^self keys identityIndexOf: key ifAbsent: aBlock ]
]

Interval extend [
    Interval class >> from: start to: stop count: count [
        "An Array of that many numbers, evenly spaced."
        ^(0 to: count - 1) collect: [:each | stop - start * each / (count - 1 max: 1) + start]
    ]
    extent [ ^stop - start ]
]

ByteArray extend [
    ByteArray class >> fromHexString: aString [ ^self readHexFrom: aString ]
    byteSize [ ^self size ]
    unsignedByteAt: index [ ^self at: index ]
    signedByteAt: index [ ^((self at: index) bitXor: 128) - 128 ]
    shortAt: index bigEndian: isBig [ ^((self unsignedShortAt: index bigEndian: isBig) bitXor: 16r8000) - 16r8000 ]
    longAt: index bigEndian: isBig [
        ^((self unsignedLongAt: index bigEndian: isBig) bitXor: 16r80000000) - 16r80000000
    ]
    bitXor: bytes [ ^self with: bytes collect: [:a :b | a bitXor: b] ]
]
