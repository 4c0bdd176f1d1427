TestCase subclass: CharacterTest [
    testCodePoints [
        self assert: $é value equals: 233.
        self assert: 16r1F600 asCharacter identicalTo: $😀.
        self should: [Character value: -1] raise: InvalidArgument.
        self should: [16r110000 asCharacter] raise: InvalidArgument
    ]
    testClassesOfCharacters [
        self assert: ('aZ5 _éΛ日!@[`{' select: [:each | each isLetter]) equals: 'aZéΛ日'.
        self assert: ('aZ5 _éΛ日' select: [:each | each isUppercase]) equals: 'ZΛ'.
        self assert: ('aZ5 _éΛ日' select: [:each | each isLowercase]) equals: 'aé'.
        self assert: ('a/09:' select: [:each | each isDigit]) equals: '09'.
        self assert: (String separators allSatisfy: [:each | each isSeparator]).
        self assert: $€ generalCategory equals: #Sc
    ]
    testDigits [
        0 to: 35 do: [:digit | self assert: (Character digitValue: digit) digitValue equals: digit].
        self assert: $f digitValue equals: 15.
        self assert: ('@[`{/:Á' asArray collect: [:each | each digitValue]) asSet asArray equals: #(-1)
    ]
    testCase [
        self assert: ('aÿßλ1' collect: [:each | each asUppercase]) equals: 'AŸßΛ1'.
        self assert: ($É sameAs: $é)
    ]
    testRanges [ self assert: ($a to: $c) equals: #($a $b $c) ]
    testPrinting [
        self assert: {$a. $λ. $ . Character lf. Character value: 1} printString
            equals: '#($a $λ Character space Character lf Character value: 1)'.
        self assert: (Smalltalk evaluate: Character tab storeString) equals: Character tab
    ]
    testKindsOfPunctuation [
        self assert: (#(isOpenPunctuation isClosePunctuation isDashPunctuation isDecimalDigit isSpaceSeparator)
            collect: [:test | '([)-٣7 €' select: test]) equals: #('([' ')' '-' '٣7' ' ')
    ]
    testArithmetic [ self assert: $a + 2 equals: $c; assert: $c - 2 equals: $a; assert: $c - $a equals: 2 ]
]
