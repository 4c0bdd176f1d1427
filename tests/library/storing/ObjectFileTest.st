Object subclass: GraphNode [
    | label next cache |
    GraphNode class >> transientVariables [ ^#(cache) ]
    label [ ^label ]
    label: anObject [ label := anObject ]
    next [ ^next ]
    next: anObject [ next := anObject ]
    cache [ ^cache ]
    cache: anObject [ cache := anObject ]
    postLoad [ cache ifNil: [cache := #refilled] ]
    labeller [ ^[:suffix | label , suffix] ]
    = other [ ^other class == self class and: [label = other label] ]
    hash [ ^label hash ]
]

Dictionary subclass: GraphCountingDictionary [
    | stores |
    stores [ ^stores ]
    at: key put: value [ stores := (stores ifNil: [0]) + 1. ^super at: key put: value ]
]

TestCase subclass: ObjectFileTest [
    | folder file |
    <comment: 'Graphs of objects, as files and Workers'' messages hold them.'>

    setUp [
        folder := FileReference newTemporaryDirectory.
        file := folder / 'graph'
    ]
    tearDown [
        folder deleteAll.
        Smalltalk at: #GraphScratch ifPresent: [:class | class removeFromSystem]
    ]
    copyOf: anObject [ ^ObjectFile fromBytes: (ObjectFile bytesFor: anObject) ]
    should: aBlock raise: exception saying: text [
        self should: aBlock raise: exception whoseDescriptionIncludes: text description: 'expected ' , text
    ]
    scratchClass: variables [ ^Object subclass: #GraphScratch instanceVariableNames: variables ]
    samples [
        ^{nil. true. false. 0. -1. 127. 128. SmallInteger maxVal. SmallInteger minVal. SmallInteger maxVal + 1.
          SmallInteger minVal - 1. 3 ** 200. 0.1. -0.0. 1e300. Float infinity. 2 / 3. 1.50s2. $a. $€.
          ''. 'é'. '€uro'. String with: (Character value: 16rD800). #a:b:. #'€'. #[0 255]. #(1 #(2)). 1 @ 2. #a -> 1.
          1 to: 9 by: 2. Float64Array withAll: #(0.5 -2). IntegerArray withAll: #(-1 7). UUID new. Date today.
          DateAndTime now. 3 seconds. OrderedCollection withAll: #(3 nil 1). #(3 1 2) asSortedCollection.
          #(1 nil 'a') asSet. #(1 1 2) asBag. Dictionary newFromPairs: #(nil 1 a nil 'b' 2).
          OrderedDictionary newFromPairs: #(b 1 a 2). LinkedList withAll: #(1 2). Heap withAll: #(2 1).
          Array. Array class. GraphNode. Smalltalk. Transcript. stdout}
    ]

    testValuesComeBackEqual [
        self samples do: [:each | | copy |
            copy := self copyOf: each.
            self assert: copy class == each class; assert: copy printString equals: each printString].
        ObjectFile save: self samples allButLast to: file.
        self assert: ((ObjectFile load: file) first: 33) equals: (self samples first: 33).
        self assert: (self copyOf: Float nan) isNaN; assert: (self copyOf: #a:b:) == #a:b:
    ]
    testTheFormatStays [
        | body |
        body := GraphWriter bytesFor: {300. -1. 'é'. 1 @ nil. #()}.
        self assert: body hex equals: '0c000802010541727261790000' , '05' , '03ac02' , '0400'
            , '0b0008020106537472696e6701000101e9' , '0c0008020105506f696e740002010178010179' , '00030100' , '0c0100'.
        self assert: ((ObjectFile bytesFor: nil) first: 9) hex equals: '8954656e4f626a0a01'
    ]
    testSharingAndCycles [
        | text ring copy |
        text := 'shared' copy.
        ring := OrderedCollection with: text with: text with: text copy.
        copy := self copyOf: (ring add: ring).
        self assert: copy first == copy second; deny: copy first == copy third; assert: copy last == copy
    ]
    testAChainOfAnyLength [
        | chain count |
        1 to: 1500 do: [:each | chain := GraphNode new label: each; next: chain].
        chain := self copyOf: chain.
        count := 1500.
        [chain isNil] whileFalse: [self assert: chain label equals: count. count := count - 1. chain := chain next].
        self assert: count equals: 0
    ]
    testKeysAreFoundAgain [
        | inner node copy |
        inner := #(1 2) asSet add: 1 @ 2; yourself.
        copy := self copyOf: {Set with: inner. inner. IdentitySet with: inner.
            WeakKeyDictionary new at: inner put: 3; yourself}.
        self assert: (copy first includes: inner); assert: (copy third includes: copy second).
        self assert: (copy last at: copy second) equals: 3.
        node := GraphNode new.
        node label: (Set with: 1 @ 1); next: (Set with: node with: (GraphNode new label: (Set with: 2 @ 2))).
        copy := self copyOf: node next.
        self assert: copy size equals: 2; assert: copy isHealthy; assert: (copy includes: node)
    ]
    testASubclassIsNotFilledTwice [
        | copy |
        copy := self copyOf: (GraphCountingDictionary new at: #a put: 1; yourself).
        self assert: copy stores equals: 1; assert: (copy at: #a) equals: 1
    ]
    testBlocks [
        | step node copy |
        step := 3.
        copy := self copyOf: (#(1 3 2) asSortedCollection: [:a :b | a >= b]).
        self assert: (copy add: 5; asArray) equals: #(5 3 2 1).
        self assert: ((self copyOf: ([:n | [:x | x + n]] value: 3)) value: 1) equals: 4.
        node := GraphNode new label: 'a'.
        copy := self copyOf: (node next: node labeller) next.
        self assert: (copy value: 'b') equals: 'ab'; assert: copy receiver next == copy.
        self should: [self copyOf: [step := step + 1]] raise: NotCopiable saying: 'shares a changing variable'
    ]
    testTransientVariables [
        self assert: (self copyOf: (GraphNode new cache: Semaphore new)) cache equals: #refilled
    ]
    testWhatCannotBeCopiedIsNamed [
        {Processor activeProcess. Semaphore new. Mutex new. SharedQueue new. thisContext. file writeStream close.
         [] future. Generator on: [:each | ]. ProtoObject new. Object >> #postLoad} do: [:each |
            self should: [self copyOf: {each}] raise: NotCopiable saying: each class name , ' cannot be copied'].
        self should: [self copyOf: (GraphNode new next: (Dictionary newFromPairs: {1. Mutex new}))] raise: NotCopiable
            saying: 'A Mutex cannot be copied; it is in a Dictionary in the variable next of a GraphNode'.
        self should: [self copyOf: Object newAnonymousSubclass new] raise: NotCopiable saying: 'AnonymousObject'
    ]
    testAFailedSaveLosesNothing [
        ObjectFile save: 1 to: file.
        self should: [ObjectFile save: {2. Semaphore new} to: file] raise: NotCopiable.
        self assert: (ObjectFile load: file) equals: 1; assert: folder children size equals: 1
    ]
    testAClassThatHasChanged [
        | class loaded |
        class := self scratchClass: 'a b c'.
        ObjectFile save: (class new instVarAt: 1 put: 1; instVarAt: 2 put: 2; instVarAt: 3 put: {3}; yourself) to: file.
        class instanceVariableNames: 'd b a e'; compile: 'migrateFrom: saved d := (saved at: #c) first'.
        loaded := ObjectFile load: file.
        self assert: ((1 to: 4) collect: [:each | loaded instVarAt: each]) equals: #(3 2 1 nil).
        class removeFromSystem.
        self should: [ObjectFile load: file] raise: UnreadableGraph saying: 'needs GraphScratch'.
        ByteArray subclass: #GraphScratch.
        self should: [ObjectFile load: file] raise: UnreadableGraph saying: 'a GraphScratch with a kind of element'
    ]
    testDamageIsFound [
        | bytes |
        bytes := ObjectFile bytesFor: {1 @ 2. 'text'}.
        1 to: bytes size do: [:index |
            self should: [ObjectFile fromBytes: (bytes first: index - 1)] raise: UnreadableGraph.
            self should: [ObjectFile fromBytes: (bytes copy at: index put: ((bytes at: index) bitXor: 16); yourself)]
                raise: UnreadableGraph].
        file contents: '{"a": 1}'.
        self should: [ObjectFile load: file] raise: UnreadableGraph saying: 'graph is not an object file'.
        self should: [ObjectFile fromBytes: (bytes at: 9 put: 2; yourself)] raise: UnreadableGraph saying: 'format 2'
    ]
    testDamageBehindTheChecksumIsOnlyAnError [
        | random body refused |
        random := Random seed: 1.
        body := GraphWriter bytesFor: (self samples first: 32).
        refused := (1 to: 100) count: [:each | | changed |
            changed := body copy at: (random nextInteger: body size) put: (random nextInteger: 16) - 1; yourself.
            [GraphReader read: changed named: 'it'. false] on: UnreadableGraph do: [true]].
        self assert: (refused between: 50 and: 99)
    ]
]
