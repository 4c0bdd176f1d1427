Object subclass: ControlBase [
    name [ ^'base' ]
    describe [ ^'I am ' , self name ]
    ControlBase class >> kind [ ^#base ]
]

ControlBase subclass: ControlDerived [
    name [ ^'derived of ' , super name ]
    nameInBlock [ ^[[super name] value] value ]
    cascadedNames [ ^super yourself; name ]
    missingAbove [ ^super missingAbove ]
    ControlDerived class >> kind [ ^{super kind} ]
]

ProtoObject subclass: EchoProxy [
    doesNotUnderstand: aMessage [ ^aMessage ]
]

TestCase subclass: ControlTest [
    <comment: 'Each control form means the same whether it is inlined or sent.'>

    testConditionals [
        | one two |
        one := [1].
        two := [2].
        #(true false) do: [:flag |
            self assert: (flag ifTrue: [1]) equals: (flag ifTrue: one).
            self assert: (flag ifFalse: [1]) equals: (flag ifFalse: one).
            self assert: (flag ifTrue: [1] ifFalse: [2]) equals: (flag ifTrue: one ifFalse: two).
            self assert: (flag ifFalse: [1] ifTrue: [2]) equals: (flag ifFalse: one ifTrue: two).
            self assert: (flag and: [1]) equals: (flag and: one).
            self assert: (flag or: [1]) equals: (flag or: one)].
        self assert: {true ifTrue: one. false ifTrue: one. true or: one. true & false. false | true. true xor: true}
            equals: #(1 nil true false true false)
    ]
    testNilTests [
        | none some |
        none := [#none].
        some := [:it | {it}].
        #(nil 3) do: [:each |
            self assert: (each ifNil: [#none]) equals: (each ifNil: none).
            self assert: (each ifNotNil: [:it | {it}]) equals: (each ifNotNil: some).
            self assert: (each ifNil: [#none] ifNotNil: [:it | {it}]) equals: (each ifNil: none ifNotNil: some).
            self assert: (each ifNotNil: [:it | {it}] ifNil: [#none]) equals: (each ifNotNil: some ifNil: none)].
        self assert: {3 ifNil: none. nil ifNotNil: some. 3 ifNotNil: none} equals: #(3 nil none)
    ]
    testLoops [
        | seen note count more |
        seen := OrderedCollection new.
        note := [:each | seen add: each].
        1 to: 2 do: [:each | seen add: each].
        1 to: 2 do: note.
        5 to: 1 by: -3 do: [:each | seen add: each].
        1 / 2 to: 2 do: [:each | seen add: each].
        1 to: 0 do: [:each | seen add: each].
        self assert: seen asArray equals: {1. 2. 1. 2. 5. 2. 1 / 2. 3 / 2}.
        count := 0.
        more := [(count := count + 1) < 3].
        self assert: (more whileTrue: []) equals: nil.
        2 timesRepeat: [count := count * 2].
        self assert: count equals: 12
    ]
    testLoopPastTheLargestSmallInteger [
        | last |
        SmallInteger maxVal - 1 to: SmallInteger maxVal + 1 do: [:each | last := each].
        self assert: last equals: SmallInteger maxVal + 1
    ]
    testEachPassHasFreshVariables [
        | blocks |
        blocks := OrderedCollection new.
        1 to: 3 do: [:index | | twice |
            self assert: twice isNil.
            blocks add: [twice].
            twice := index * 2].
        self assert: (blocks collect: #value) asArray equals: #(2 4 6)
    ]
    testConditionMustBeBoolean [
        {[3 ifTrue: [1]]. [[nil] whileTrue: [1]]. ['a' or: [true]]} do: [:each |
            self should: each raise: NonBooleanReceiver]
    ]
    testCaseOf [
        self assert: (2 caseOf: {[1] -> [#one]. [2] -> [#two]}) equals: #two.
        self assert: (3 caseOf: {[1] -> [#one]} otherwise: [:it | it]) equals: 3.
        self should: [3 caseOf: {[1] -> [#one]}] raise: Error
    ]
    testCasesInPlaceActAsThoseInAnArray [
        | log cases subject |
        log := OrderedCollection new.
        cases := {[log add: 1] -> [#one]. [log add: 2] -> [#two]. [log add: 3] -> [#three]}.
        self assert: (2 caseOf: cases) equals: #two.
        self assert: (2 caseOf: {[log add: 1] -> [#one]. [log add: 2] -> [#two]. [log add: 3] -> [#three]})
            equals: #two.
        self assert: log asArray equals: #(1 2 1 2).
        subject := 2.
        subject := subject caseOf: {[subject := 5] -> [#changed]. [2] -> [[subject]]}.
        self assert: subject value equals: subject.
        self assert: (7 caseOf: {} otherwise: [:it | [it + 1]]) value equals: 8.
        self assert: ((1 to: 4) select: [:n |
                (n caseOf: {[1] -> [true]. [2] -> [false]} otherwise: [n odd]) or: [n = 4]])
            equals: #(1 3 4).
        self assert: ([0 caseOf: {[1] -> []}] on: Error do: [:error | error messageText]) equals: 'No case matches 0'
    ]

    testClosuresShareWhatTheyChange [
        | makeCounter first second |
        makeCounter := [| count | count := 0. {[count := count + 1]. [count]}].
        first := makeCounter value.
        second := makeCounter value.
        first first value; value.
        self assert: {first last value. second last value} equals: #(2 0)
    ]
    testBlockArguments [
        self assert: ([:a :b :c :d :e | {a. e}] valueWithArguments: (1 to: 5)) equals: #(1 5).
        self assert: ([:a | a] cull: 1 cull: 2 cull: 3) equals: 1.
        self assert: [] value equals: nil.
        {[[:a | a] value]. [[] value: 1]. [[:a | a] valueWithArguments: #(1 2)]}
            do: [:each | self should: each raise: WrongArgumentCount]
    ]
    firstEvenIn: rows [
        rows do: [:row | row do: [:each | each even ifTrue: [^each]]].
        ^nil
    ]
    escape [ ^[:answer | ^answer] ]
    testNonLocalReturn [
        self assert: (self firstEvenIn: #((1 3) (5 6 8))) equals: 6.
        self should: [self escape value: 1] raise: BlockCannotReturn
    ]
    testCascade [
        self assert: (3 + 4; * 10; negated abs + 1) equals: 4.
        self assert: (OrderedCollection new add: 1; add: 2; yourself) asArray equals: #(1 2)
    ]
    testSuper [
        self assert: ControlDerived new describe equals: 'I am derived of base'.
        self assert: ControlDerived new nameInBlock equals: 'base'.
        self assert: ControlDerived new cascadedNames equals: 'base'.
        self assert: ControlDerived kind equals: #(base).
        self should: [ControlDerived new missingAbove] raise: MessageNotUnderstood
    ]
    testDoesNotUnderstand [
        self assert: (EchoProxy new a: 1 b: 2 c: 3 d: 4 e: 5) printString equals: 'a: 1 b: 2 c: 3 d: 4 e: 5'.
        self assert: (EchoProxy new + 1) equals: (Message selector: #+ argument: 1).
        self assert: EchoProxy new printString selector equals: #printString
    ]
    testPerform [
        self assert: (3 perform: #between:and: with: 1 with: 5).
        self assert: (3 perform: #perform:with: with: #+ with: 4) equals: 7.
        self assert: ([:a :b :c :d | d] perform: #value:value:value:value: with: 1 with: 2 with: 3 with: 4) equals: 4.
        self assert: (ControlDerived new perform: #name withArguments: #() inSuperclass: ControlBase) equals: 'base'.
        self should: [3 perform: #+] raise: WrongArgumentCount.
        self should: [3 perform: 4] raise: InvalidArgument.
        self should: [3 perform: #nonsense] raise: MessageNotUnderstood
    ]
    contextWith: argument [
        | temporary |
        temporary := argument + 1.
        ^thisContext
    ]
    testThisContext [
        | context |
        context := self contextWith: 1.
        self assert: {context selector. context receiver. context sender selector. context arguments}
            equals: {#contextWith:. self. #testThisContext. #(1)}.
        self assert: (context tempNamed: #temporary) equals: 2.
        self assert: [thisContext home selector] value equals: #testThisContext
    ]
]
