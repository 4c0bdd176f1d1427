Object subclass: Couple [
    | left right |
    left [ ^left ]
    left: anObject [ left := anObject ]
    right [ ^right ]
    right: anObject [ right := anObject ]
    rightAfter: aBlock [ aBlock value. ^right ]
    rightReader [ ^[right] ]
]

TestCase subclass: ObjectTest [
    <comment: 'Copying, storing and become:, and the reflection that must be refused.'>

    testDeepCopyKeepsSharingAndCycles [
        | original copy |
        original := Couple new.
        original left: original; right: (Set with: original).
        copy := original deepCopy.
        self deny: copy == original.
        self assert: copy left == copy.
        self assert: (copy right includes: copy)
    ]
    testOnlyAVeryDeepCopyKeepsSharingWithoutCycles [
        | rows |
        rows := Array new: 2 withAll: (LinkedList with: 1).
        self assert: (rows deepCopy in: [:copy | copy first add: 2. copy collect: #asArray]) equals: #((1 2) (1)).
        self assert: (rows veryDeepCopy in: [:copy | copy first add: 2. copy collect: #asArray]) equals: #((1 2) (1 2)).
        self assert: rows first size equals: 1
    ]
    testCopiesOfWhatIsUnique [
        {nil. true. 3. $a. #a. Object. Object class. Smalltalk. Processor. [1]. Object >> #copy}
            do: [:each | self assert: each copy == each; assert: each deepCopy == each].
        self assert: {1e100. 1.0e300} deepCopy equals: {1e100 copy. 1.0e300 copy}
    ]
    testStoreString [
        | copy |
        copy := Smalltalk evaluate: {Couple new left: 'it''s'; right: Couple new} storeString.
        self assert: copy first left equals: 'it''s'.
        self assert: copy first right class equals: Couple
    ]
    testLiteralsAreReadOnly [
        {['abc' at: 1 put: $x]. [#(1) at: 1 put: 2]. [#[1] at: 1 put: 2]. [#a at: 1 put: $b]}
            do: [:each | self should: each raise: Error].
        self assert: ('abc' copy at: 1 put: $x; yourself) equals: 'xbc'
    ]
    testIndexingErrors [
        self should: [#(1) at: 2] raise: SubscriptOutOfBounds.
        self should: [#(1) at: 1.0] raise: InvalidArgument.
        self should: [Couple new instVarAt: 3] raise: SubscriptOutOfBounds.
        self should: [Couple new instVarAt: 0 put: 1] raise: SubscriptOutOfBounds.
        self should: [Couple new instVarAt: nil] raise: InvalidArgument.
        self should: [Couple new instVarNamed: 'middle'] raise: Error
    ]

    testBecome [
        | one other holder set |
        one := Couple new left: 1.
        other := 'text' copy.
        holder := {one. other}.
        set := IdentitySet withAll: holder.
        one become: other.
        self assert: holder first equals: 'text'; assert: other left equals: 1.
        self assert: (set includesAll: holder).
        one becomeForward: other.
        self assert: holder first == holder last
    ]
    testFramesAndClosuresAfterBecome [
        | couple reader |
        couple := Couple new right: 2.
        reader := couple rightReader.
        self assert: reader value equals: 2.
        self assert: (couple rightAfter: [couple becomeForward: (Couple new right: 3)]) equals: 3.
        self should: [couple rightAfter: [couple becomeForward: Object new]] raise: UndefinedVariable.
        self should: reader raise: UndefinedVariable
    ]
    testWhatTheVmTrustsCannotBeChanged [
        {[Couple instVarAt: 1 put: 3]. [Couple instVarNamed: 'methods' put: 3]. [[] instVarAt: 1 put: 3].
         [(Couple >> #left) instVarAt: 4 put: nil]. [(Couple >> #left) basicAt: 1 put: 3].
         [Processor activeProcess instVarNamed: 'stack' put: 3]. [Processor activeProcess shallowCopy].
         [Semaphore new instVarAt: 1 put: 3]. [Couple instVarNames at: 1 put: 3].
         [Class new]. [Metaclass basicNew]. [BlockClosure basicNew: 1]. [CompiledMethod basicNew]. [Process basicNew].
         [SmallInteger new]. [UndefinedObject basicNew]. [True basicNew].
         [Couple become: Object new]. [Object new become: 3]. [Object new become: nil]. [#a become: Object new].
         [Smalltalk becomeForward: Object new]. [Object new become: Processor].
         [Object addInstVarName: 'extra']. [Array addInstVarName: 'extra']. [Class superclass: Object].
         [Behavior removeInstVarName: 'methods']. [(Couple >> #left) valueWithReceiver: 3 arguments: #()].
         [Object addMethod: Couple >> #left]. [3 perform: #left withArguments: #() inSuperclass: Couple]}
            do: [:each | self should: each raise: Error description: each printString]
    ]
    testUnfinishedCodeHasItsOwnExceptions [
        self should: [self halt] raise: Halt; should: [self notYetImplemented] raise: NotYetImplemented
    ]
    testCompilerEvaluates [ self assert: (Compiler evaluate: '3 + 4') equals: 7 ]
    testAValueHolderTellsItsDependents [
        | holder told |
        holder := ValueHolder with: 1.
        told := Object newAnonymousSubclass addInstVarName: #aspect; compile: 'update: it aspect := it'; new.
        holder addDependent: told; value: 2.
        self assert: {holder value. told instVarNamed: #aspect} equals: #(2 value)
    ]
]
