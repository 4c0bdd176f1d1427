Object subclass: StoredNode [
    | name next friends |
    Limit := 7.

    StoredNode class >> named: aString [ ^self new name: aString ]
    StoredNode class >> limitBlock [ ^[Limit] ]

    name: aString [ name := aString ]
    next [ ^next ]
    next: anObject [ next := anObject ]
    friends [ ^friends ifNil: [friends := Set new] ]
    nameBlock [ ^[name] ]
    = other [ ^self class == other class and: [name = other nameBlock value] ]
    hash [ ^name size ]
]

StoredNode subclass: SelfStoringNode [
    storeOn: aStream [ aStream nextPutAll: 'SelfStoringNode new next: '; store: next ]
]

StoredNode subclass: SuperStoringNode [
    storeOn: aStream [ super storeOn: aStream. aStream nextPutAll: ' name: ''again''' ]
]

Dictionary subclass: CountingDictionary [
    | count |
    count [ ^count ]
    at: key put: value [ count := (count ifNil: [0]) + 1. ^super at: key put: value ]
]

String subclass: StoredText [ ]

TestCase subclass: StoreTest [
    <comment: 'What storeString writes makes an object of the same classes, contents, sharing and cycles.'>

    again: anObject [ ^Smalltalk evaluate: anObject storeString ]
    assertComesBack: anObject [
        | copy |
        copy := self again: anObject.
        self assert: copy class identicalTo: anObject class; assert: copy equals: anObject.
        self assert: (self again: {anObject}) first equals: anObject
    ]

    testATreeIsOnePlainExpression [
        {'it''s' copy. #(1 $a #b nil 'c'). -1 @ 2.5. #(1 2) asOrderedCollection.
         Dictionary newFromPairs: #(a 1). 1 to: 3}
            with: #('''it''''s''' '{1. $a. #b. nil. ''c''}' '(-1 @ 2.5)' '(OrderedCollection withAll: {1. 2})'
                '(Dictionary withAll: {#a -> 1})' '(1 to: 3)')
            do: [:each :text | self assert: each storeString equals: text]
    ]
    testEachKindOfValue [
        {nil. true. -7. 3 raisedTo: 99. -1 / 3. -0.0. 1.0e-320. Float negativeInfinity. 1 / 3s2. -1.50s2. Character cr.
         Character value: 16rDCE9. Object. Object class. #[1 2]. UUID new. 1 -> -2. 1 / 2 @ -1. 5 @ 5 corner: 0 @ 0.
         0.1 to: 0.9 by: 0.1. 5 to: 1 by: -2. #(1 1 2) asBag. #(3 nil) asSet. #(2 1) asSortedCollection.
         #(1 2) asLinkedList. Stack new push: 1; push: 2; yourself. #(0.1 -0.0) asFloat64Array.
         WordArray new: 2 withAll: 5. Array2D rows: 2 columns: 3 element: 0. RunArray new: 9 withAll: $a.
         '2024-02-29' asDate. 90 minutes. '2027-01-15T09:00+01:00' asDateAndTime. 'a/b' asFileReference.
         StoredText withAll: 'é€'. Object >> #yourself. Smalltalk. Processor. Transcript. stderr}
            do: [:each | self assertComesBack: each]
    ]
    testAnyTextComesBack [
        | random alphabet |
        random := Random seed: 11.
        alphabet := #(0 9 10 13 32 33 34 35 36 39 45 46 48 58 61 95 97 124 133 233 16r2028 16rDC80 16rFEFF 16r1F600)
            collect: #asCharacter.
        alphabet do: [:each | self assertComesBack: each].
        300 timesRepeat: [| text |
            text := String withAll: ((1 to: (random nextInteger: 5) - 1) collect: [:each | alphabet atRandom: random]).
            self assertComesBack: text; assertComesBack: text asSymbol]
    ]
    testPartsCanStillBeChanged [
        self assert: ((self again: {'ab' copy. #[1] copy}) noneSatisfy: #isReadOnlyObject)
    ]
    testSharing [
        | key copy |
        key := 'key'.
        copy := self again: {key. key copy. IdentityDictionary new at: key put: 1; yourself}.
        self assert: (copy third includesKey: copy first); deny: (copy third includesKey: copy second)
    ]
    testAnAssociationStaysItsDictionarysEntry [
        {Dictionary. CountingDictionary} do: [:class | | table copy |
            table := class new at: #a put: 1; yourself.
            table at: #self put: table.
            copy := self again: {table. table associationAt: #a}.
            copy second value: 2.
            self assert: (copy first at: #a) equals: 2; assert: (copy first at: #self) identicalTo: copy first]
    ]
    testCyclesThroughHashedCollections [
        | ann bob copy |
        ann := StoredNode named: 'Ann'.
        bob := StoredNode named: 'Robert'.
        ann friends add: bob; add: ann.
        bob friends add: ann.
        bob next: (CountingDictionary new at: ann put: {bob} asBag; yourself).
        copy := self again: ann.
        self assert: (copy friends like: ann) identicalTo: copy.
        self assert: (copy friends like: bob) friends anyOne identicalTo: copy.
        self assert: (((copy friends like: bob) next at: ann) includes: bob)
    ]
    testRandomGraphsKeepTheirShape [
        | random |
        random := Random seed: 5.
        40 timesRepeat: [| objects copies |
            objects := (1 to: 8) collect: [:each | {OrderedCollection. IdentitySet. LinkedList} atRandom: random].
            objects := objects collect: #new.
            10 timesRepeat: [(objects atRandom: random) add: (objects atRandom: random)].
            copies := self again: objects.
            self assert: (self shapeOf: copies) equals: (self shapeOf: objects)]
    ]
    shapeOf: objects [
        ^objects collect: [:each | each class -> (each asArray collect: [:part | objects identityIndexOf: part])]
    ]
    testALongChain [
        | chain length |
        chain := (1 to: 1000) inject: nil into: [:rest :each | StoredNode new next: {rest}].
        chain := self again: chain.
        length := 0.
        [chain isNil] whileFalse: [chain := chain next first. length := length + 1].
        self assert: length equals: 1000
    ]
    testCollectionsKeepTheirRules [
        | sorted pluggable counting |
        sorted := self again: (#(1 3) asSortedCollection: [:a :b | a > b]).
        pluggable := self again: (PluggableSet new
            hashBlock: #size; equalBlock: [:a :b | a size = b size]; add: 'a'; yourself).
        counting := self again: (CountingDictionary new at: 1 put: 2; at: 1 put: 3; yourself).
        self assert: {sorted add: 2; asArray. pluggable includes: 'b'. counting count. counting at: 1}
            equals: #((3 2 1) true 2 3)
    ]
    testBlocks [
        | node copy |
        node := StoredNode named: 'Ann'.
        copy := self again: (node next: {[:each | each + 1]. StoredNode limitBlock. node nameBlock}).
        copy name: 'Bea'.
        self assert: (copy next collect: [:each | each cull: 1]) equals: #(2 7 'Bea')
    ]
    testBlocksKeepTheValuesThatTheyCaptured [
        | copy |
        copy := self again: ([:list :part | {list. [:each | list add: each - part]}]
            value: OrderedCollection new value: 1).
        copy second value: 3.
        self assert: copy first asArray equals: #(2).
        copy := self again: (#('a' 'bbb') asSortedCollection: #size descending).
        self assert: (copy add: 'cc'; asArray) equals: #('bbb' 'cc' 'a')
    ]
    testLocks [
        | locks |
        locks := self again: {Mutex new. Monitor new. Semaphore forMutualExclusion}.
        self assert: (locks collect: [:each | each critical: [1]]) equals: #(1 1 1)
    ]
    testAProgramsOwnStoreOnIsFollowed [
        | shared copy |
        shared := Object new.
        self assert: (SelfStoringNode new next: 1) storeString equals: 'SelfStoringNode new next: 1'.
        copy := self again: {SelfStoringNode new next: shared. SuperStoringNode new next: shared}.
        self assert: copy first next identicalTo: copy second next; assert: copy second nameBlock value equals: 'again'.
        copy := SelfStoringNode new.
        copy := self again: (copy next: copy).
        self assert: copy next identicalTo: copy
    ]
    testWhatHasNoSourceSaysSo [
        | count |
        count := 1.
        {[count := count + 1]. [^self]. Processor activeProcess. Object newAnonymousSubclass new. ProtoObject new}
            do: [:each | self should: [{each} storeString] raise: NoSourceForm]
    ]
]
