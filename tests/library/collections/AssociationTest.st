TestCase subclass: AssociationTest [
    <comment: 'I check that the Associations of a dictionary are its entries.'>

    dictionariesDo: aBlock [
        {Dictionary. IdentityDictionary. OrderedDictionary. PluggableDictionary. WeakKeyDictionary. WeakValueDictionary}
            do: [:each | aBlock value: (each newFromPairs: #(a 1 nil 2))]
    ]

    testEveryOneThatIsHandedOutIsLive [
        {[:table | table associationAt: #a]. [:table | table associations first].
            [:table | | found | table associationsDo: [:each | found ifNil: [found := each]]. found]} do: [:finder |
            self dictionariesDo: [:table | | entry |
                (entry := finder value: table) value: 5.
                self assert: (table at: #a) equals: 5.
                1 to: 100 do: [:each | table at: each put: each].
                table at: #a put: 6.
                self assert: entry equals: #a -> 6; assert: entry printString equals: '#a->6'.
                self assert: (table associationAt: 100) equals: 100 -> 100.
                self assert: (table associationAt: nil) equals: nil -> 2.
                table removeKey: #a.
                self assert: entry value equals: 6.
                entry value: 7.
                self deny: (table includesKey: #a)]]
    ]
    testAddTakesOneWhoseKeyIsNew [
        | table first second |
        table := Dictionary new.
        table add: (first := #a -> 1); add: (second := #a -> 2).
        self assert: (table associationAt: #a) identicalTo: first; assert: first value equals: 2.
        second value: 3.
        self assert: (table at: #a) equals: 2.
        first key: #b.
        self assert: (table rehash at: #b) equals: 2
    ]
    testCopiesShareNone [
        self dictionariesDo: [:table | | entry copies |
            entry := table associationAt: #a.
            copies := {table copy. table deepCopy. table veryDeepCopy. table select: [:each | true].
                table associationsSelect: [:each | true]. table , Dictionary new. table associations asDictionary}.
            entry value: 5.
            copies do: [:each | self assert: (each at: #a) equals: 1; assert: (each associationAt: #a) value equals: 1]]
    ]
    testNoneAreKeptUntilOneIsWanted [
        | table |
        table := {#a -> 1} asDictionary.
        table printString; select: [:each | true]; & table; \ table; hash.
        self deny: table keepsAssociations.
        table associationAt: #a.
        self deny: table copy keepsAssociations; deny: table copyEmpty keepsAssociations
    ]
]
