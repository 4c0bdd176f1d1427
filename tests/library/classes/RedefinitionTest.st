ScratchClassTest subclass: RedefinitionTest [
    <comment: 'A send that has been run, and so cached, still finds what is true now.'>

    testReplacingOverridingAndRemoving [
        | base derived ask |
        base := self define: #Base under: Object variables: ''.
        derived := self define: #Derived under: base variables: ''.
        ask := [{base new. derived new} collect: [:each | [each answer] on: MessageNotUnderstood do: [#none]]].
        self assert: ask value equals: #(none none).
        base compile: 'answer ^1'.
        self assert: ask value equals: #(1 1).
        derived compile: 'answer ^super answer + 1'.
        self assert: ask value equals: #(1 2).
        base compile: 'answer ^10 abs'.
        self assert: ask value equals: #(10 11).
        derived removeSelector: #answer.
        self assert: ask value equals: #(10 10).
        derived superclass: Object.
        self assert: ask value equals: #(10 none)
    ]
    testManyReceiverClasses [
        | objects ask |
        objects := (1 to: 12) collect: [:index | | class |
            class := self define: 'Kind' , index printString under: Object variables: ''.
            class compile: 'answer ^' , index printString; new].
        ask := [objects sum: [:each | each answer]].
        self assert: ask value equals: 78.
        objects do: [:each | each class compile: 'answer ^1'].
        self assert: ask value equals: 12
    ]
    testNewSeesALaterInitializeAndBasicNew [
        | class make |
        class := self define: #Made under: Object variables: 'a'.
        make := [class new a].
        self assert: make value equals: nil.
        class compile: 'initialize a := 1'.
        self assert: make value equals: 1.
        class removeSelector: #initialize.
        class class compile: 'basicNew ^super basicNew a: 2'.
        self assert: make value equals: 2
    ]
    testIsNilCanBeOverridden [
        | class ask |
        class := self define: #Null under: Object variables: ''.
        ask := [class new isNil].
        self deny: ask value.
        class compile: 'isNil ^true'.
        self assert: ask value
    ]
    testArithmeticCanBeRedefined [
        | ask |
        ask := [5 bitXor: 1].
        self assert: ask value equals: 4.
        [SmallInteger compile: 'bitXor: other ^(self = 5 and: [other = 1]) ifTrue: [0] ifFalse: [super bitXor: other]'.
         self assert: ask value equals: 0] ensure: [SmallInteger removeSelector: #bitXor:].
        self assert: ask value equals: 4
    ]
    testARunningMethodFinishesAsItWas [
        | class |
        class := self define: #Replacer under: Object variables: ''.
        class compile: 'answer self class compile: ''answer ^2''. ^1'.
        self assert: {class new answer. class new answer} equals: #(1 2)
    ]
    testANameFindsTheNearestVariableThatNowExists [
        | class object |
        class := self define: #Reader under: Object variables: ''.
        class compile: 'read ^Wanted'.
        object := class new.
        self should: [object read] raise: UndefinedVariable.
        Smalltalk at: #Wanted put: #global.
        self assert: object read equals: #global.
        class addClassVarName: 'Wanted'; classVarNamed: 'Wanted' put: #shared.
        self assert: object read equals: #shared.
        class removeClassVarName: 'Wanted'.
        self assert: object read equals: #global.
        Smalltalk removeKey: #Wanted.
        self should: [object read] raise: UndefinedVariable
    ]
]
