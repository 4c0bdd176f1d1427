TestCase subclass: DifferenceTest [
    reportOf: actual for: expected [
        ^[self assert: actual equals: expected] on: TestFailure do: [:failure |
            failure messageText lines asArray allButFirst]
    ]
    numbers [ ^(1 to: 50) asArray ]

    testShortValuesNeedNoMore [ self assert: (self reportOf: 3 for: 4) equals: #() ]
    testText [
        | start |
        start := (String new: 100 withAll: $a) , String lf.
        self assert: (self reportOf: start , 'cat' for: start , 'cut') equals: #(
            '  at character 103, in line 2:'
            '    expected: ...aaaaaaaaaaaaaaaaaaaaaaaaaaaa\ncut'
            '    got:      ...aaaaaaaaaaaaaaaaaaaaaaaaaaaa\ncat'
            '                                                ^')
    ]
    testNestedElement [
        self assert: (self reportOf: {#a -> (self numbers at: 30 put: 0; yourself)} asDictionary
            for: {#a -> self numbers} asDictionary)
            equals: #('  at key #a, index 30: expected 30 but got 0')
    ]
    testSizes [
        self assert: (self reportOf: self numbers allButLast for: self numbers)
            equals: #('  at index 50: expected 50 elements but got 49; the first missing one is 50')
    ]
    testSets [
        self assert: (self reportOf: (2 to: 51) asSet for: self numbers asSet)
            equals: #('  missing element 1' '  extra element 51')
    ]
    testClasses [
        self assert: ((self reportOf: self numbers asOrderedCollection for: self numbers) first
            endsWith: '(an OrderedCollection)')
    ]
]
