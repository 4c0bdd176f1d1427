Object subclass: Collection [
    <comment: 'I am a group of objects, my elements. A subclass supplies do:, and add: and remove:ifAbsent: if it can
change size; all the rest follows from those.'>

    Collection class >> empty [ ^self new ]
    Collection class >> with: a [ ^self withAll: {a} ]
    Collection class >> with: a with: b [ ^self withAll: {a. b} ]
    Collection class >> with: a with: b with: c [ ^self withAll: {a. b. c} ]
    Collection class >> with: a with: b with: c with: d [ ^self withAll: {a. b. c. d} ]
    Collection class >> with: a with: b with: c with: d with: e [ ^self withAll: {a. b. c. d. e} ]
    Collection class >> with: a with: b with: c with: d with: e with: f [ ^self withAll: {a. b. c. d. e. f} ]
    Collection class >> withAll: aCollection [ ^self filledFrom: aCollection ]
    Collection class >> newFrom: aCollection [ ^self filledFrom: aCollection ]
    Collection class >> filledFrom: aCollection [
        "A subclass may then define either of those two by the other."
        ^self new addAll: aCollection; yourself
    ]

    "Testing"

    isCollection [ ^true ]
    isSequenceable [ ^false ]
    isEmpty [ ^self size = 0 ]
    notEmpty [ ^self isEmpty not ]
    rehash [ "Only collections that hash their elements have anything to do." ]
    isNotEmpty [ ^self isEmpty not ]
    isEmptyOrNil [ ^self isEmpty ]
    ifEmpty: aBlock [ ^self isEmpty ifTrue: [aBlock value] ifFalse: [self] ]
    ifNotEmpty: aBlock [ ^self isEmpty ifTrue: [self] ifFalse: [aBlock cull: self] ]
    ifEmpty: emptyBlock ifNotEmpty: aBlock [ ^self isEmpty ifTrue: [emptyBlock value] ifFalse: [aBlock cull: self] ]
    ifNotEmpty: aBlock ifEmpty: emptyBlock [ ^self ifEmpty: emptyBlock ifNotEmpty: aBlock ]
    ifNotEmptyDo: aBlock [ ^self ifNotEmpty: aBlock ]
    ifEmpty: emptyBlock ifNotEmptyDo: aBlock [ ^self ifEmpty: emptyBlock ifNotEmpty: aBlock ]
    ifNotEmptyDo: aBlock ifEmpty: emptyBlock [ ^self ifEmpty: emptyBlock ifNotEmpty: aBlock ]
    emptyCheck [ self isEmpty ifTrue: [self errorEmptyCollection] ]

    includes: anObject [ ^self anySatisfy: [:each | each = anObject] ]
    identityIncludes: anObject [ ^self anySatisfy: [:each | each == anObject] ]
    includesAll: aCollection [
        | mine |
        mine := self forManySearches.
        ^aCollection allSatisfy: [:each | mine includes: each]
    ]
    includesAny: aCollection [
        | mine |
        mine := self forManySearches.
        ^aCollection anySatisfy: [:each | mine includes: each]
    ]
    includesAllOf: aCollection [ ^self includesAll: aCollection ]
    includesAnyOf: aCollection [ ^self includesAny: aCollection ]
    contains: aBlock [ ^self anySatisfy: aBlock ]
    noneSatisfy: aBlock [ ^(self anySatisfy: aBlock) not ]
    anySatisfy: aBlock [
        self do: [:each | (aBlock value: each) ifTrue: [^true]].
        ^false
    ]
    allSatisfy: aBlock [
        self do: [:each | (aBlock value: each) ifFalse: [^false]].
        ^true
    ]

    "Accessing"

    size [ ^self count: [:each | true] ]
    capacity [ ^self size ]
    occurrencesOf: anObject [ ^self count: [:each | each = anObject] ]
    anyOne [
        self do: [:each | ^each].
        ^self errorEmptyCollection
    ]
    atRandom [ ^self atRandom: Random default ]
    atRandom: aRandom [ ^self asArray atRandom: aRandom ]

    "Adding and removing"

    add: anObject [ ^self subclassResponsibility ]
    add: anObject withOccurrences: count [
        count timesRepeat: [self add: anObject].
        ^anObject
    ]
    addAll: aCollection [
        (self stable: aCollection) do: [:each | self add: each].
        ^aCollection
    ]
    addIfNotPresent: anObject [ ^(self includes: anObject) ifTrue: [anObject] ifFalse: [self add: anObject] ]

    remove: anObject ifAbsent: aBlock [ ^self subclassResponsibility ]
    remove: anObject [ ^self remove: anObject ifAbsent: [self errorNotFound: anObject] ]
    removeAll [ self removeAll: self ]
    removeAll: aCollection [ ^self removeAll: aCollection ifAbsent: [:each | self errorNotFound: each] ]
    removeAll: aCollection ifAbsent: aBlock [
        (self removesInBulk and: [aCollection size >= 32])
            ifTrue: [self removeInBulk: aCollection ifAbsent: aBlock]
            ifFalse: [(self stable: aCollection) do: [:each | self remove: each ifAbsent: [aBlock cull: each]]].
        ^aCollection
    ]
    removeAllFoundIn: aCollection [ ^self removeAll: aCollection ifAbsent: [] ]
    removeAllSuchThat: aBlock [ self removeAll: (self asArray select: aBlock) ]
    stable: aCollection [
        "Its elements, in a form that may be enumerated while I change."
        ^aCollection == self ifTrue: [self asArray] ifFalse: [aCollection]
    ]

    "Enumerating"

    do: aBlock [ ^self subclassResponsibility ]
    do: aBlock separatedBy: separatorBlock [
        | isFirst |
        isFirst := true.
        self do: [:each |
            isFirst ifTrue: [isFirst := false] ifFalse: [separatorBlock value].
            aBlock value: each]
    ]
    do: aBlock without: anObject [ self do: [:each | anObject = each ifFalse: [aBlock value: each]] ]
    withIndexDo: aBlock [
        | index |
        index := 0.
        self do: [:each | aBlock value: each value: (index := index + 1)]
    ]
    doWithIndex: aBlock [ self withIndexDo: aBlock ]
    associationsDo: aBlock [ "Lets a collection of Associations stand for a Dictionary." self do: aBlock ]

    collect: aBlock [ ^self collect: aBlock into: self species new ]
    collect: aBlock as: aClass [ ^aClass withAll: (self asArray collect: aBlock) ]
    collectAsSet: aBlock [ ^self collect: aBlock as: Set ]
    collect: aBlock into: aCollection [
        self do: [:each | aCollection add: (aBlock value: each)].
        ^aCollection
    ]
    select: aBlock [
        | result |
        result := self copyEmpty.
        self do: [:each | (aBlock value: each) ifTrue: [result add: each]].
        ^result
    ]
    select: aBlock as: aClass [ ^aClass withAll: (self asArray select: aBlock) ]
    partition: aBlock [
        "An Array of two collections: the elements for which the block is true, and the rest."
        | verdicts accepted |
        verdicts := OrderedCollection new.
        accepted := self select: [:each | verdicts addLast: (aBlock value: each)].
        ^{accepted. self reject: [:each | verdicts removeFirst]}
    ]
    reject: aBlock [ ^self select: [:each | (aBlock value: each) not] ]
    collect: aBlock thenDo: doBlock [ self do: [:each | doBlock value: (aBlock value: each)] ]
    collect: aBlock thenSelect: testBlock [ ^(self collect: aBlock) select: testBlock ]
    collect: aBlock thenReject: testBlock [ ^(self collect: aBlock) reject: testBlock ]
    select: testBlock thenCollect: aBlock [ ^(self select: testBlock) collect: aBlock ]
    reject: testBlock thenCollect: aBlock [ ^(self reject: testBlock) collect: aBlock ]
    select: testBlock thenDo: aBlock [ self do: [:each | (testBlock value: each) ifTrue: [aBlock value: each]] ]
    reject: testBlock thenDo: aBlock [ self do: [:each | (testBlock value: each) ifFalse: [aBlock value: each]] ]

    detect: aBlock [ ^self detect: aBlock ifNone: [self errorNotFound: aBlock] ]
    detect: aBlock ifNone: noneBlock [
        self do: [:each | (aBlock value: each) ifTrue: [^each]].
        ^noneBlock value
    ]
    detect: aBlock ifFound: foundBlock [ ^self detect: aBlock ifFound: foundBlock ifNone: [] ]
    detect: aBlock ifFound: foundBlock ifNone: noneBlock [
        ^foundBlock cull: (self detect: aBlock ifNone: [^noneBlock value])
    ]
    detectMax: aBlock [ ^self detectBest: aBlock by: [:score :best | score > best] ]
    detectMin: aBlock [ ^self detectBest: aBlock by: [:score :best | score < best] ]
    detectBest: scoreBlock by: isBetter [
        | winner best |
        self do: [:each | | score |
            score := scoreBlock value: each.
            (best isNil or: [isBetter value: score value: best]) ifTrue: [winner := each. best := score]].
        ^winner
    ]

    inject: initial into: aBlock [
        | result |
        result := initial.
        self do: [:each | result := aBlock value: result value: each].
        ^result
    ]
    count: aBlock [ ^self inject: 0 into: [:count :each | (aBlock value: each) ifTrue: [count + 1] ifFalse: [count]] ]
    fold: aBlock [ ^self fold: aBlock ifEmpty: [self errorEmptyCollection] ]
    fold: aBlock ifEmpty: emptyBlock [ ^self collect: [:each | each] thenFold: aBlock ifEmpty: emptyBlock ]
    collect: valueBlock thenFold: aBlock ifEmpty: emptyBlock [
        "Without making the collection in between."
        | result isFirst |
        isFirst := true.
        self do: [:each | | value |
            value := valueBlock value: each.
            result := isFirst ifTrue: [isFirst := false. value] ifFalse: [aBlock value: result value: value]].
        ^isFirst ifTrue: [emptyBlock value] ifFalse: [result]
    ]
    reduce: aBlock [ ^self fold: aBlock ]

    gather: aBlock [ ^self flatCollect: aBlock as: Array ]
    flatCollect: aBlock [ ^self flatCollect: aBlock as: self species ]
    flatCollectAsSet: aBlock [ ^self flatCollect: aBlock as: Set ]
    flatCollect: aBlock as: aClass [
        | all |
        all := OrderedCollection new.
        self do: [:each | all addAll: (aBlock value: each)].
        ^aClass withAll: all
    ]
    flattened [ ^Array streamContents: [:stream | self flattenOn: stream] ]
    flatten [ ^self flattened ]
    flattenOn: aStream [
        "Descends into the collections among my elements, though not into strings."
        self do: [:each |
            (each isCollection and: [each isString not])
                ifTrue: [each flattenOn: aStream]
                ifFalse: [aStream nextPut: each]]
    ]
    groupedBy: aBlock [
        | groups |
        groups := Dictionary new.
        self do: [:each | (groups at: (aBlock value: each) ifAbsentPut: [OrderedCollection new]) add: each].
        ^groups collect: [:group | self copyWithElements: group]
    ]
    groupBy: aBlock [ ^self groupedBy: aBlock ]
    groupBy: aBlock having: testBlock [ ^self groupedBy: aBlock having: testBlock ]
    groupedBy: aBlock having: testBlock [ ^(self groupedBy: aBlock) select: testBlock ]

    "Copying and set operations"

    copyEmpty [ ^self species new ]
    copyWithElements: aCollection [ ^self copyEmpty addAll: aCollection; yourself ]
    copyWith: anObject [ ^self copy add: anObject; yourself ]
    copyFrom: start to: stop into: aSequence startingAt: targetStart [
        | index |
        index := 0.
        self do: [:each |
            ((index := index + 1) between: start and: stop)
                ifTrue: [aSequence at: targetStart + index - start put: each]]
    ]
    copyWithout: anObject [ ^self reject: [:each | each = anObject] ]
    copyWithoutAll: aCollection [
        | others |
        others := aCollection forManySearches.
        ^self reject: [:each | others includes: each]
    ]
    , aCollection [ ^self copy addAll: aCollection; yourself ]
    withoutDuplicates [
        | seen |
        seen := Set new.
        ^self select: [:each | seen addNewElement: each]
    ]
    copyWithoutDuplicates [ ^self withoutDuplicates ]
    union: aCollection [ ^self copyWithElements: (Set new addAll: self; addAll: aCollection; yourself) ]
    intersection: aCollection [
        | others |
        others := aCollection asSet.
        ^(self select: [:each | others includes: each]) withoutDuplicates
    ]
    difference: aCollection [
        | others |
        others := aCollection asSet.
        ^self reject: [:each | others includes: each]
    ]
    symmetricDifference: aCollection [ ^(self union: aCollection) difference: (self intersection: aCollection) ]
    | aCollection [ ^self union: aCollection ]
    & aCollection [ ^self intersection: aCollection ]
    \ aCollection [ ^self difference: aCollection ]

    "Converting"

    asArray [ ^Array withAll: self ]
    readStream [ ^self asArray readStream ]
    asByteArray [ ^ByteArray withAll: self ]
    asWordArray [ ^WordArray withAll: self ]
    asIntegerArray [ ^IntegerArray withAll: self ]
    asFloatArray [ ^FloatArray withAll: self ]
    asFloat64Array [ ^Float64Array withAll: self ]
    asOrderedCollection [ ^OrderedCollection withAll: self ]
    asLinkedList [ ^LinkedList withAll: self ]
    asHeap [ ^Heap withAll: self ]
    asRunArray [ ^RunArray withAll: self ]
    asBag [ ^Bag withAll: self ]
    asSet [ ^Set withAll: self ]
    asIdentitySet [ ^IdentitySet withAll: self ]
    asDictionary [ ^Dictionary newFrom: self ]
    asOrderedDictionary [ ^OrderedDictionary newFrom: self ]
    asSortedCollection [ ^SortedCollection withAll: self ]
    asSortedCollection: sortBlock [ ^SortedCollection withAll: self sortBlock: sortBlock ]
    asSortedArray [ ^self asArray sorted ]
    sortedAs: keyBlock [ ^self sorted: keyBlock ascending ]
    sorted [ ^self sorted: nil ]
    sorted: sortBlock [ ^(MergeSort by: sortBlock) sorted: self ]

    "Arithmetic"

    sum [ ^self fold: [:sum :each | sum + each] ifEmpty: [0] ]
    sum: aBlock [ ^self collect: aBlock thenFold: [:sum :each | sum + each] ifEmpty: [0] ]
    sumNumbers [ ^self sum ]
    sumNumbers: aBlock [ ^self sum: aBlock ]
    detectSum: aBlock [ ^self sum: aBlock ]
    product [ ^self fold: [:product :each | product * each] ifEmpty: [1] ]
    max [ ^self fold: [:max :each | max max: each] ]
    min [ ^self fold: [:min :each | min min: each] ]
    max: aBlock [
        ^self collect: aBlock thenFold: [:max :each | max max: each] ifEmpty: [self errorEmptyCollection]
    ]
    min: aBlock [
        ^self collect: aBlock thenFold: [:min :each | min min: each] ifEmpty: [self errorEmptyCollection]
    ]
    maxValue: aBlock [ ^self max: aBlock ]
    minValue: aBlock [ ^self min: aBlock ]
    minMax [ ^{self min. self max} ]
    range [ ^self max - self min ]
    average [ ^self emptyCheck sum / self size ]
    average: aBlock [ ^(self emptyCheck sum: aBlock) / self size ]
    averageIfEmpty: aBlock [ ^self ifEmpty: aBlock ifNotEmpty: [self average] ]
    median [
        | sorted middle |
        sorted := self emptyCheck asArray sorted.
        middle := sorted size + 1 // 2.
        ^sorted size odd ifTrue: [sorted at: middle] ifFalse: [(sorted at: middle) + (sorted at: middle + 1) / 2]
    ]
    variance [ ^self sampleVariance ]
    stdev [ ^self sampleVariance sqrt ]
    sampleVariance [
        "Pharo has no variance, so packages bring their own, defined by stdev."
        | mean |
        mean := self average.
        ^(self sum: [:each | (each - mean) squared]) / (self size - 1)
    ]

    + operand [ ^self elementwise: #+ with: operand ]
    - operand [ ^self elementwise: #- with: operand ]
    * operand [ ^self elementwise: #* with: operand ]
    / operand [ ^self elementwise: #/ with: operand ]
    // operand [ ^self elementwise: #// with: operand ]
    \\ operand [ ^self elementwise: #\\ with: operand ]
    raisedTo: operand [ ^self elementwise: #raisedTo: with: operand ]
    roundTo: operand [ ^self elementwise: #roundTo: with: operand ]
    roundUpTo: operand [ ^self elementwise: #roundUpTo: with: operand ]
    roundDownTo: operand [ ^self elementwise: #roundDownTo: with: operand ]
    truncateTo: operand [ ^self elementwise: #truncateTo: with: operand ]
    round: operand [ ^self elementwise: #round: with: operand ]
    log: operand [ ^self elementwise: #log: with: operand ]
    ** operand [ ^self raisedTo: operand ]
    elementwise: selector with: operand [ ^operand adaptToCollection: self andSend: selector ]
    adaptToCollection: receiver andSend: selector [
        (receiver isSequenceable and: [self isSequenceable])
            ifFalse: [^InvalidArgument signal: 'Only sequenceable collections can be combined element by element'].
        ^receiver with: self collect: [:each :mine | each perform: selector with: mine]
    ]
    adaptToNumber: aNumber andSend: selector [ ^self collect: [:each | aNumber perform: selector with: each] ]
    abs [ ^self collect: [:each | each abs] ]
    negated [ ^self collect: [:each | each negated] ]
    squared [ ^self collect: [:each | each squared] ]
    sqrt [ ^self collect: [:each | each sqrt] ]
    reciprocal [ ^self collect: [:each | each reciprocal] ]
    sign [ ^self collect: [:each | each sign] ]
    exp [ ^self collect: [:each | each exp] ]
    ln [ ^self collect: [:each | each ln] ]
    log [ ^self collect: [:each | each log] ]
    sin [ ^self collect: [:each | each sin] ]
    cos [ ^self collect: [:each | each cos] ]
    tan [ ^self collect: [:each | each tan] ]
    arcSin [ ^self collect: [:each | each arcSin] ]
    arcCos [ ^self collect: [:each | each arcCos] ]
    arcTan [ ^self collect: [:each | each arcTan] ]
    floor [ ^self collect: [:each | each floor] ]
    ceiling [ ^self collect: [:each | each ceiling] ]
    rounded [ ^self collect: [:each | each rounded] ]
    truncated [ ^self collect: [:each | each truncated] ]

    "Printing"

    printOn: aStream [
        self printNameOn: aStream.
        aStream nextPut: $(.
        self printOnceOn: aStream using: [self printElementsOn: aStream].
        aStream nextPut: $)
    ]
    printNameOn: aStream [ super printOn: aStream ]
    printElementsOn: aStream [ self printOn: aStream delimiter: ' ' ]
    printOn: aStream delimiter: aString [
        self do: [:each | each printOn: aStream] separatedBy: [aStream nextPutAll: aString]
    ]
    printOnceOn: aStream using: aBlock [
        "An ellipsis stands for a collection that is met again inside itself."
        | open |
        open := Processor activeProcess localAt: #collectionsBeingPrinted ifAbsentPut: [IdentitySet new].
        (open addNewElement: self) ifFalse: [^aStream nextPutAll: '...'].
        aBlock ensure: [open remove: self ifAbsent: []]
    ]
    asStringOn: aStream delimiter: aString [
        self do: [:each | aStream nextPutAll: each asString] separatedBy: [aStream nextPutAll: aString]
    ]
    asStringOn: aStream delimiter: aString last: lastString [
        aStream nextPutAll: (self asArray joinUsing: aString last: lastString)
    ]
    asCommaString [ ^self joinUsing: ', ' ]
    asCommaStringAnd [ ^self asArray joinUsing: ', ' last: ' and ' ]
    join [
        "My elements, which are collections, end to end."
        ^self ifEmpty: [#()] ifNotEmpty: [self anyOne copyEmpty join: self]
    ]
    joinUsing: separator [ ^separator join: self ]

    "Errors"

    errorEmptyCollection [ ^CollectionIsEmpty signalWith: self ]
    errorNotFound: anObject [ ^NotFound signalFor: anObject in: self ]
]
