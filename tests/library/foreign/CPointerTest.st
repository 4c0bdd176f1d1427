CTestCase subclass: CPointerTest [
    setUp [
        super setUp.
        libc declare: 'struct node { int key; struct node *next; const char *label; char tag[4]; int (*action)(int);
            unsigned low: 3; int signedBits: 10; bool flag: 1; union { float real; uint32_t raw; }; };'
    ]

    testIndexesAreChecked [
        | numbers |
        numbers := (CType named: 'short') newWithAll: #(1 -2 3).
        self assert: {numbers size. numbers asArray. (numbers + 1) asArray. (numbers + 3) - numbers}
            equals: #(3 (1 -2 3) (-2 3) 3).
        {[numbers at: 0]. [numbers at: 4 put: 1]. [numbers + 4]. [numbers - 1]. [numbers withSize: 4].
            [numbers bytes: 7].
         [(numbers castTo: 'long *') value]. [(numbers withSize: 1) at: 2]. [numbers putAll: #(9 9 9 9)].
             [numbers at: 1 << 70]}
            do: [:each | self should: each raise: SubscriptOutOfBounds].
        self should: [numbers at: 1 put: 40000] raise: InvalidArgument saying: 'does not fit short'.
        self assert: numbers asArray equals: #(1 -2 3)
    ]
    testFields [
        | node |
        node := libc new: 'struct node'.
        node at: #low put: 7; at: #signedBits put: -512; at: #flag put: true; at: #real put: 1; at: #tag put: 'abc'.
        (node addressOf: #key) value: 9.
        self assert: (#(key low signedBits flag raw next) collect: [:each | node at: each])
            equals: #(9 7 -512 true 16r3F800000 nil).
        self assert: (node at: #tag) string equals: 'abc'.
        self should: [(node at: #tag) at: 5] raise: SubscriptOutOfBounds.
        self should: [node at: #tag put: 'abcd'] raise: InvalidArgument saying: 'does not fit char[4]'.
        self should: [node at: #low put: 8] raise: InvalidArgument saying: 'does not fit 3 bits'.
        self should: [node at: #colour] raise: KeyNotFound saying: 'struct node has no field named colour'.
        node at: #action put: (libc function: 'int abs(int)').
        self assert: ((node at: #action) value: -2) equals: 2
    ]
    testWhatIsStoredStaysAlive [
        | nodes |
        nodes := (libc type: 'struct node') new: 2.
        nodes at: 2 put: {1. (libc type: 'struct node') newWith: {2. nil. 'second'}. 'first'}.
        nodes at: 1 put: (nodes at: 2); at: 2 put: #().
        self collect; collect.
        self assert: {(nodes at: #label) string. ((nodes at: #next) at: #label) string. (nodes at: #label) size}
            equals: #('first' 'second' 6).
        (nodes at: #next) free.
        self should: [(nodes at: #next) at: #key] raise: CError saying: 'has been freed'.
        self should: [nodes at: #label put: (ByteArray new: 1)] raise: InvalidArgument saying: 'may move'
    ]
    testCopyingArrays [
        | copy |
        copy := [:type :array | ((CType named: type) newWithAll: array) asArray].
        self assert: (copy value: 'int' value: #[1 2]) equals: #(1 2).
        self assert: (copy value: 'int' value: (IntegerArray with: -1)) equals: #(-1).
        self assert: (copy value: 'double' value: (FloatArray with: 0.5)) equals: #(0.5)
    ]
    testUseAfterFree [
        | text rest |
        text := 'abc' asCString.
        rest := (text + 1) copy.
        text free.
        {[text free]. [rest value]. [rest value: 1]. [rest string]. [rest bytes: 1]. [rest address]}
            do: [:each | self should: each raise: CError saying: 'This char * has been freed'].
        self should: [self call: 'size_t strlen(const char *)' with: {rest}]
            raise: InvalidArgument saying: 'freed cannot be used'
    ]
    testNullAndWildPointers [
        self should: [((CPointer address: 0) castTo: 'int *') value] raise: CError saying: 'is a null pointer'.
        self should: [((CPointer address: 0) castTo: 'char *') string] raise: CError saying: 'is a null pointer'.
        self should: [((CPointer address: 8192) castTo: 'int *') value: 1] raise: CError saying: 'leads to no memory'.
        self should: [(CPointer address: 8192) string] raise: CError saying: 'leads to no memory'.
        self should: [(CPointer address: 8192) free] raise: CError saying: 'is not mine to free'.
        self should: [self call: 'char *labs(long)' with: #(8192)] raise: CError saying: 'leads to no text'.
        self should: [(CType named: 'char') new: 1 << 55] raise: OutOfMemory
    ]
    testAnyAddressGoesRound [
        | cell |
        cell := libc new: 'void *'.
        {1. 1 << 62. 1 << 63. (1 << 64) - 1} do: [:each |
            self assert: (cell value: (CPointer address: each); value) address equals: each]
    ]
    testMemoryFromC [
        | freed release text |
        freed := OrderedCollection new.
        release := libc callback: 'void (char *)'
            do: [:each | freed add: each string. self call: 'void free(void *)' with: {each}].
        [#('by hand' 'dropped') do: [:each |
            text := (self call: 'void *strdup(const char *)' with: {each})
                freeWith: (release pointer castTo: 'void (*)(char *)').
            each = 'by hand' ifTrue: [text free]].
         self should: [text size] raise: CError saying: 'withSize:'.
         text := nil.
         self collect] ensure: [release release].
        self assert: freed asArray equals: #('by hand' 'dropped')
    ]
    testDisowning [
        | text before |
        text := 'given away' asCString.
        before := ObjectMemory current outsideBytes.
        text disown.
        self assert: ObjectMemory current outsideBytes <= (before - 11).
        self should: [text free] raise: CError.
        self call: 'void free(void *)' with: {text}.
        text := nil.
        self collect
    ]
    testAFinalizerFindsItsMemoryIntact [
        | seen |
        [{'last words' asCString} onFinalizeDo: [:dead | seen := dead first string]. nil] value.
        self collect.
        self assert: seen equals: 'last words'
    ]
    testDroppedMemoryIsFreedInTime [
        | most |
        most := 0.
        500 timesRepeat: [
            (CType named: 'char') new: 4 << 20.
            most := most max: ObjectMemory current outsideBytes].
        self assert: most < (100 << 20)
    ]
]
