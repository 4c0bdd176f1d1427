TestCase subclass: WeakTest [
    <comment: 'I check weak objects, weak tables and dependents.'>

    collect [ ObjectMemory globalGarbageCollect. Processor finalizeCycle ]
    isDead: weakArray [ self collect. ^weakArray first isNil ]

    testTablesAgreeWithAModelWhileKeysDie [
        | random set byKey byValue held |
        random := Random seed: 7.
        set := WeakSet new. byKey := WeakIdentityKeyDictionary new. byValue := WeakValueDictionary new.
        held := Array new: 50.
        1 to: 2000 do: [:step | | index |
            index := random nextInteger: 50.
            (random nextInteger: 4) = 1 ifTrue: [
                (held at: index) ifNotNil: [:old | set remove: old. byKey removeKey: old. byValue removeKey: index]].
            held at: index put: nil.
            random next < 0.8 ifTrue: [
                held at: index put: Object new.
                set add: (held at: index).
                byKey at: (held at: index) put: {held at: index. index}.
                byValue at: index put: (held at: index)].
            step \\ 7 = 0 ifTrue: [ObjectMemory scavenge].
            step \\ 100 = 0 ifTrue: [self check: {set. byKey. byValue} against: held]]
    ]
    check: tables against: held [
        | alive |
        self collect.
        alive := held reject: [:each | each isNil].
        tables do: [:each | self assert: each size equals: alive size].
        self assert: (tables first includesAll: alive).
        held withIndexDo: [:each :index |
            self assert: (tables last at: index ifAbsent: []) == each.
            each ifNotNil: [self assert: (tables second at: each) last equals: index]]
    ]
    testNilIsAKeyLikeAnyOther [
        | table |
        table := WeakKeyDictionary new at: nil put: 1; at: Object new put: 2; yourself.
        self collect.
        self assert: table associations equals: {nil -> 1}.
        self assert: table size equals: 1
    ]
    testACopyHasItsOwnValues [
        | table |
        table := WeakKeyDictionary new at: #key put: 1; yourself.
        table copy at: #key put: 2.
        self assert: (table at: #key) equals: 1
    ]
    testADeadEntryGoesInOneCollection [
        | table value |
        table := WeakKeyDictionary new.
        value := WeakArray new: 1.
        table at: Object new put: (value at: 1 put: Object new).
        self assert: (self isDead: value).
        self assert: table isEmpty
    ]
    testSymbolsDie [ self assert: (self isDead: (WeakArray with: ('seldom' , 'UsedSymbol') asSymbol)) ]

    testDependentsHearOfExpiredElements [
        | array listener |
        array := WeakArray new: 3.
        listener := array addDependent: WeakTestListener new.
        array at: 1 put: self; at: 3 put: Object new.
        self collect.
        self assert: listener heard asArray equals: {#ElementExpired -> 3}.
        self assert: array first == self
    ]
    testAnyObjectCanBeWeakAndBeTold [
        | pair listener |
        pair := (self -> self) makeWeakAndNotify; yourself.
        listener := pair addDependent: WeakTestListener new.
        pair value: Object new.
        self collect.
        self assert: listener heard asArray equals: {#ElementExpired -> 2}.
        self assert: (pair isWeak and: [pair key == self and: [pair value isNil]])
    ]
    testWhatTheVmReliesOnCannotBeWeak [
        {Object. [self]. 'text' copy. 3. #(1 2). Processor activeProcess. Semaphore new}
            do: [:each | self should: [each makeWeak] raise: Error]
    ]
    testDependentsDoNotKeepTheirModel [
        | model |
        model := WeakArray new: 1.
        [| object | object := model at: 1 put: Object new. object addDependent: {object}] value.
        self assert: (self isDead: model)
    ]
    testAModelKeepsAndTellsItsDependents [
        | model |
        model := Object new.
        model addDependent: WeakTestListener new.
        self collect.
        model addDependent: model dependents first; changed: #size.
        self assert: model dependents first heard asArray equals: {#size -> nil}.
        model release.
        self assert: model dependents isEmpty
    ]
    testAnEphemeronLetsGoWithItsKey [
        | kept dropped |
        kept := Ephemeron key: self value: 'kept' copy.
        dropped := [:key | Ephemeron key: key value: {key}] value: Object new.
        self collect.
        self assert: kept value equals: 'kept'.
        self assert: (dropped key isNil and: [dropped value isNil])
    ]
]

Object subclass: WeakTestListener [
    | heard |
    <comment: 'I remember my updates.'>

    heard [ ^heard ifNil: [heard := OrderedCollection new] ]
    update: anAspect with: anObject [ self heard add: anAspect -> anObject ]
    testAKeyGoesWithItsWeakValue [
        | table values keys |
        table := WeakValueDictionary new.
        values := (1 to: 50) collect: [:each | Object new].
        keys := WeakArray new: 50.
        values withIndexDo: [:each :index | table at: (keys at: index put: {each}) put: each].
        table at: {values first} put: values last.
        values := values last: 10.
        ObjectMemory globalGarbageCollect.
        self assert: (keys count: #notNil) equals: 11; assert: table size equals: 11.
        self assert: (table at: {values first}) identicalTo: values first
    ]
]
