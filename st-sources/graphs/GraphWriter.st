GraphCoder subclass: GraphWriter [
    | numbers layouts |
    <comment: 'I turn an object, and all that it leads to, into bytes for a GraphReader. Objects and layouts are
numbered as they first appear, and are later referred to by number.'>

    GraphWriter class [
        "Private"
        bytesFor: anObject [ ^self new writeGraph: anObject ]
    ]

    "Private"
    initialize [
        super initialize.
        bytes := ByteArray new: 64.
        numbers := IdentityDictionary new.
        layouts := IdentityDictionary new
    ]
    writeGraph: root [
        self write: root; visitPostponed.
        ^bytes first: position
    ]

    write: anObject [
        | class |
        anObject == nil ifTrue: [^self putByte: NilTag].
        (class := anObject class) == SmallInteger ifTrue: [^self writeInteger: anObject].
        class == Float ifTrue: [^self putByte: FloatTag; putBits: anObject size: 8].
        class == Character ifTrue: [^self putByte: CharacterTag; putNatural: anObject value].
        anObject == true ifTrue: [^self putByte: TrueTag].
        anObject == false ifTrue: [^self putByte: FalseTag].
        (numbers at: anObject ifAbsent: [nil]) ifNotNil: [:number | ^self putByte: ReferenceTag; putNatural: number].
        (layouts at: class ifAbsent: [nil])
            ifNil: [self writeFirstOfItsClass: anObject]
            ifNotNil: [:layout | self write: anObject layout: layout]
    ]
    writeInteger: anInteger [
        anInteger >= 0
            ifTrue: [self putByte: NaturalTag; putNatural: anInteger]
            ifFalse: [self putByte: NegativeTag; putNatural: -1 - anInteger]
    ]
    writeFirstOfItsClass: anObject [
        | class |
        class := anObject class.
        (class includesBehavior: Object) ifFalse: [^self refuse: anObject].
        class == BlockClosure ifTrue: [^self writeBlock: anObject].
        class == Metaclass ifTrue: [^self putByte: MetaclassTag; write: anObject instanceSide].
        anObject nameInGraphs ifNotNil: [:name | ^self writeGlobal: anObject named: name].
        class graphKind ifNil: [^self refuse: anObject].
        self write: anObject layout: (layouts at: class put: (GraphLayout of: class))
    ]
    writeGlobal: anObject named: name [
        | isLibrary |
        isLibrary := (VariableScope library at: name ifAbsent: [nil]) == anObject.
        (isLibrary or: [(VariableScope program at: name ifAbsent: [nil]) == anObject])
            ifFalse: [^NotCopiable signal: name , ' cannot be copied, because no global has that name for it'].
        self putByte: GlobalTag; write: isLibrary; putText: name; number: anObject
    ]
    writeBlock: aBlock [
        | recipe |
        recipe := [(StoredBlock for: aBlock) recipe] on: NoSourceForm do: [:error |
            self refuse: aBlock as: 'A block that returns with ^ or shares a changing variable'].
        self putByte: BlockTag; putText: recipe source; putNatural: recipe arguments size.
        self postponingContents: [
            self write: recipe home; write: recipe receiver.
            recipe arguments do: [:each | self write: each]].
        self number: aBlock
    ]
    write: anObject layout: layout [
        | elements |
        layout kind == #bits ifTrue: [^self putByte: BitsTag; putLayout: layout; putBitsOf: anObject; number: anObject].
        elements := layout kind == #slots ifTrue: [anObject] ifFalse: [anObject graphElements].
        self putByte: ObjectTag; putLayout: layout; putNatural: elements basicSize; number: anObject.
        self visit: anObject layout: layout elements: elements
    ]
    contentsOf: anObject layout: layout elements: elements [
        layout indexes do: [:index | self write: (anObject instVarAt: index)].
        1 to: elements basicSize do: [:index | self write: (elements basicAt: index)]
    ]
    number: anObject [ numbers at: anObject put: numbers size ]

    putLayout: layout [
        layout number ifNotNil: [:number | ^self putNatural: number].
        layout number: layouts size.
        self putNatural: 0; write: layout instanceClass; putByte: layout kindNumber; putNatural: layout names size.
        layout names do: [:each | self putText: each]
    ]
    putText: aString [ self putBitsOf: aString ]
    putBitsOf: anObject [
        | size |
        size := self bytesIn: anObject.
        self putByte: (self widthOf: anObject); putNatural: size; putBits: anObject size: size
    ]
    putBits: anObject size: size [
        position + size > bytes size ifTrue: [self growBy: size].
        self copy: anObject into: bytes after: position.
        position := position + size
    ]
    putNatural: anInteger [
        | rest |
        rest := anInteger.
        [rest < 128] whileFalse: [
            self putByte: (rest bitAnd: 127) + 128.
            rest := rest bitShift: -7].
        self putByte: rest
    ]
    putByte: aByte [
        position = bytes size ifTrue: [self growBy: 1].
        bytes at: (position := position + 1) put: aByte
    ]
    growBy: size [
        bytes := (ByteArray new: 2 * position + size) replaceFrom: 1 to: position with: bytes startingAt: 1; yourself
    ]

    refuse: anObject [ self refuse: anObject as: anObject class nameWithArticle capitalized ]
    refuse: anObject as: what [
        NotCopiable signal: what , ' cannot be copied'
            , ((self placeOf: anObject within: 4) ifNil: [''] ifNotNil: [:place | '; it is in ' , place])
    ]
    placeOf: anObject within: steps [
        "Goes back through so many collections, for a variable to name. Nil if nothing holds the object."
        steps = 0 ifTrue: [^nil].
        numbers keysDo: [:holder |
            (layouts at: holder class ifAbsent: [nil]) ifNotNil: [:layout | | name |
                name := holder class nameWithArticle.
                layout indexes with: layout names do: [:index :variable |
                    (holder instVarAt: index) == anObject ifTrue: [^'the variable ' , variable , ' of ' , name]].
                (self is: anObject elementOf: holder layout: layout) ifTrue: [
                    ^(self placeOf: holder within: steps - 1)
                        ifNil: [name] ifNotNil: [:place | name , ' in ' , place]]]].
        ^nil
    ]
    is: anObject elementOf: holder layout: layout [
        layout kind == #bits ifTrue: [^false].
        layout kind == #slots ifFalse: [^holder graphElements identityIncludes: anObject].
        ^(1 to: holder basicSize) anySatisfy: [:index | (holder basicAt: index) == anObject]
    ]

    bytesIn: anObject [ <primitive: 'bitsSize' error: why> ^self primitiveFailed: why ]
    widthOf: anObject [ <primitive: 'bitsWidth' error: why> ^self primitiveFailed: why ]
    copy: anObject into: aByteArray after: offset [ <primitive: 'bitsCopy' error: why> ^self primitiveFailed: why ]
]
