TestCase subclass: HashedCollectionTest [
    <comment: 'I check sets and dictionaries.'>

    check: table againstModelWithKeys: keys [
        | random model |
        random := Random seed: 3.
        model := OrderedCollection new.
        1 to: 1500 do: [:step | | key entry |
            key := keys atRandom: random.
            entry := model detect: [:each | each key = key] ifNone: [].
            self assert: (table at: key ifAbsent: []) equals: entry value.
            (random nextInteger: 3) = 1
                ifTrue: [table removeKey: key ifAbsent: []. model remove: entry ifAbsent: []]
                ifFalse: [table at: key put: step. entry ifNil: [model add: key -> step] ifNotNil: [entry value: step]].
            self assert: table size equals: model size].
        self assert: table associations equals: model asArray
    ]
    comparisonsToAdd: keys [
        | count set |
        count := 0.
        set := PluggableSet new equalBlock: [:a :b | count := count + 1. a = b].
        self assert: (set addAll: keys; size) equals: keys size.
        ^count
    ]

    testAgainstModel [
        | keys |
        keys := (-20 to: 20) , {nil. true. 'a'. $a. 1 @ 2. 0.5. 1e30. #(1)}.
        {Dictionary new. IdentityDictionary new. OrderedDictionary new.
            PluggableDictionary new hashBlock: [:key | key hash \\ 3]}
            do: [:each | self check: each againstModelWithKeys: keys]
    ]
    testRegularKeysSpreadOut [
        {[:n | n]. [:n | n << 20]. [:n | n << 32]. [:n | n << 50]. [:n | n << 64].
            [:n | n / 8.0]. [:n | n // 32 @ (n \\ 32)].
            [:n | n printString]. [:n | {n // 32. n \\ 32}]. [:n | n // 32 -> (n \\ 32)]}
            do: [:block | | keys |
                keys := (1 to: 1024) collect: block.
                self assert: (self comparisonsToAdd: keys) < 10.
                self assert: (keys collect: [:each | each hash hashMultiply \\ 1024]) asSet size > 400]
    ]
    testNilIsAnElement [
        | set |
        set := Set with: 1 with: nil with: nil.
        self assert: set asArray equals: #(1 nil).
        set remove: 1; trim.
        self assert: (set includes: nil); assert: set anyOne isNil.
        set remove: nil.
        self assert: set isEmpty; deny: (set includes: nil)
    ]
    testEqualityAndIdentity [
        self assert: (Set with: 2 with: 2.0 with: 'a' copy with: 'a' copy) size equals: 2.
        self assert: (IdentitySet with: 2 with: 2.0 with: 'a' copy with: 'a' copy) size equals: 4.
        self assert: #(1 2) asSet equals: #(2 1) asSet; assert: #(1 2) asSet hash equals: #(2 1) asSet hash
    ]
    testRehashFindsChangedKeys [
        | key set |
        set := Set with: (key := 'a' copy).
        key at: 1 put: $b.
        self assert: (set rehash includes: 'b')
    ]
    testRemovingWhileEnumerating [
        | set |
        set := (1 to: 100) asSet.
        set do: [:each | each > 2 ifTrue: [set remove: each]].
        self assert: set asArray equals: #(1 2)
    ]
    testChurnDoesNotGrowIt [
        | set |
        set := Set new.
        1 to: 5000 do: [:each | set add: each; remove: each].
        self assert: set capacity < 10
    ]
    testABlockMayGrowTheDictionary [
        | table |
        table := Dictionary new.
        table at: 0 ifAbsentPut: [1 to: 50 do: [:each | table at: each put: each]. #zero].
        self assert: (table at: 0) equals: #zero; assert: table size equals: 51
    ]
    testDictionaryProtocol [
        | table |
        table := {#a -> 1. #b -> 2} asDictionary.
        table at: #a update: [:each | each + 2] initial: 0; at: #c update: [:each | each + 2] initial: 0.
        self assert: table values equals: #(3 2 0); assert: (table keyAtValue: 2) equals: #b.
        self assert: (table select: [:each | each > 2]) equals: (Dictionary with: #a -> 3).
        self assert: (table at: #z ifPresent: [:each | each]) isNil.
        self assert: ([table at: #z] on: KeyNotFound do: [:error | error messageText])
            equals: 'Key #z not found in Dictionary'.
        self assert: (table keyAtValue: 9) equals: nil.
        self should: [table keyAtIdentityValue: 9] raise: ValueNotFound
    ]
    testOrderedDictionary [
        | table |
        table := OrderedDictionary newFromPairs: #(c 1 a 2 b 3).
        table removeKey: #a.
        self assert: (table indexOfKey: #b) equals: 2; assert: (table keyAtIndex: 2) equals: #b.
        self deny: table = (OrderedDictionary newFromPairs: #(b 3 c 1))
    ]
    testAssociationsDoCanChangeValues [
        | prices |
        prices := {#a -> 1. #b -> 2} asDictionary.
        prices associationsDo: [:each | each value: each value * 10].
        self assert: (prices atAll: #(b a)) equals: #(20 10)
    ]
]
