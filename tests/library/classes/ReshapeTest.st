ScratchClassTest subclass: ReshapeTest [
    <comment: 'Instances, frames and closures follow their class when it changes.'>

    testVariablesKeepTheirValuesByName [
        | base derived object set |
        base := self define: #Base under: Object variables: 'a b'.
        derived := self define: #Derived under: base variables: 'c'.
        object := derived new a: 1; b: 2; c: 3.
        set := IdentitySet with: object.
        self assert: (self define: #Base under: Object variables: 'z b y a') == base.
        self assert: {object z. object a. object b. object c} equals: #(nil 1 2 3).
        self assert: (set includes: object).
        base removeInstVarName: 'b'.
        self should: [object b] raise: UndefinedVariable.
        self assert: derived allInstVarNames equals: #(z y a c)
    ]
    testOldInstancesReshapedTwice [
        | class object |
        class := self define: #Live under: Object variables: 'a'.
        object := class new a: 1; yourself.
        Smalltalk garbageCollect.
        class instanceVariableNames: 'x y z a'; instanceVariableNames: 'a x y z w'.
        self assert: object a equals: 1; assert: class allInstances equals: {object}
    ]
    testAWeakObjectStillHearsOfItsLosses [
        | class object held |
        class := self define: #Live under: Object variables: 'a'.
        object := class new a: (held := Object new); makeWeakAndNotify; yourself.
        class compile: 'elementExpired: index (Smalltalk at: #Live) comment: index printString'.
        class instanceVariableNames: 'x a'.
        held := nil.
        Smalltalk garbageCollect.
        Processor finalizeCycle.
        self assert: class comment equals: '2'
    ]
    testFramesAndClosures [
        | class object reader |
        class := self define: #Live under: Object variables: 'a b'.
        class compile: 'bAfter: aBlock aBlock value. ^b'; compile: 'reader ^[b]'.
        object := class new a: 1; b: 2.
        reader := object reader.
        self assert: reader value equals: 2.
        self assert: (object bAfter: [class instanceVariableNames: 'x y a b']) equals: 2.
        self assert: reader value equals: 2.
        self should: [object bAfter: [class instanceVariableNames: '']] raise: UndefinedVariable
    ]
    testASuspendedProcess [
        | class gate answer |
        class := self define: #Live under: Object variables: 'a'.
        class compile: 'aAfter: aSemaphore aSemaphore wait. ^a'.
        gate := Semaphore new.
        [answer := (class new a: 7) aAfter: gate] forkAt: Processor activePriority + 1.
        class instanceVariableNames: 'first a'.
        gate signal.
        self assert: answer equals: 7
    ]
    testLeavingASuperclassWhileItsMethodRuns [
        | base derived |
        base := self define: #Base under: Object variables: 'a'.
        derived := self define: #Derived under: base variables: ''.
        base compile: 'aAfter: aBlock aBlock value. ^a'.
        self should: [derived new aAfter: [derived superclass: Object]] raise: UndefinedVariable
    ]
    testANewSuperclassDoesNotReachAStrayReceiver [
        | wide class |
        wide := self define: #Wide under: Object variables: 'a b c d'.
        class := self define: #Mover under: Object variables: ''.
        class compile: 'dAfter: aBlock self becomeForward: Object new. aBlock value. ^super d'.
        self should: [class new dAfter: [class superclass: wide]] raise: UndefinedVariable
    ]
    testIndexedSlotsSurvive [
        | class object |
        class := self define: #Row under: Array variables: 'a'.
        object := (class withAll: #(1 2)) a: 3.
        class instanceVariableNames: 'z a'.
        self assert: {object asArray. object a} equals: #((1 2) 3)
    ]
    testRefusalsChangeNothing [
        | base derived object |
        base := self define: #Base under: Object variables: 'a'.
        derived := self define: #Derived under: base variables: ''.
        object := derived new a: 1.
        {[base superclass: derived]. [base instanceVariableNames: 'a a']. [base superclass: ByteArray].
         [base superclass: 3]. [base instanceVariableNames: 'a 1b']. [base addInstVarName: 'self'].
         [base superclass: Object shape: #byte variables: #()]. [base rename: 'no name']}
            do: [:each | self should: each raise: Error description: each printString].
        self assert: {object a. base superclass. base instVarNames. base name} equals: {1. Object. #(a). #Base}
    ]
    testShapes [
        #(byte 8 short 16 word 32 long 64) pairsDo: [:shape :bits | | object |
            object := (classes add: ((ClassDefinition named: 'Of' , shape under: Object) shape: shape; define)) new: 2.
            object at: 2 put: (1 bitShift: bits) - 1.
            self assert: {object at: 1. object copy at: 2. object class shape}
                equals: {0. (1 bitShift: bits) - 1. shape}.
            {1 bitShift: bits. -1. nil} do: [:bad | self should: [object at: 1 put: bad] raise: InvalidArgument]]
    ]
    testClassInstanceVariables [
        | base derived |
        base := self define: #Base under: Object variables: ''.
        derived := self define: #Derived under: base variables: ''.
        base class instanceVariableNames: 'count'; compile: 'next ^count := (count ifNil: [0]) + 1'.
        self assert: {base next. base next. derived next} equals: #(1 2 1).
        base class instanceVariableNames: 'other count'.
        self assert: {base next. derived instVarNamed: 'count'} equals: #(3 1).
        base class removeInstVarName: 'count'; addInstVarName: 'count'.
        self assert: {base next. derived next} equals: #(1 1)
    ]
    testPools [
        | pool user |
        pool := self define: #Colours under: SharedPool variables: ''.
        pool addClassVarName: 'Red'; classVarNamed: 'Red' put: 1.
        Smalltalk at: #Sizes put: (Dictionary newFrom: {#Big -> 2}).
        user := classes add: (Object subclass: #Painter instanceVariableNames: '' classVariableNames: ''
            poolDictionaries: 'Colours Sizes' category: 'Tests').
        user compile: 'both ^{Red. Big}'; compile: 'grow Red := Red + 2'.
        [self assert: user new grow both equals: #(3 2)] ensure: [Smalltalk removeKey: #Sizes]
    ]
    testReflection [
        | base derived |
        base := self define: #Base under: Object variables: 'a'.
        derived := self define: #Derived under: base variables: ''.
        derived compile: 'twice <rank: 2> "Doubles." ^self a * 2' classified: 'sums'.
        self assert: base allSubclasses asArray equals: {derived}.
        self assert: base class subclasses equals: {derived class}.
        self assert: (derived sourceCodeAt: #twice) equals: 'twice <rank: 2> "Doubles." ^self a * 2'.
        self assert: ((derived >> #twice) pragmaAt: #rank:) arguments equals: #(2).
        self assert: (derived >> #twice) category equals: #sums.
        self assert: (Smalltalk implementorsOf: #twice) asArray equals: {derived >> #twice}.
        self assert: ((Smalltalk sendersOf: #a) includes: derived >> #twice).
        self should: [derived compile: 'broken ^(1'] raise: SyntaxError.
        derived rename: 'Renamed'.
        self assert: {Smalltalk includesKey: #Derived. Smalltalk at: #Renamed} equals: {false. derived}
    ]
]
