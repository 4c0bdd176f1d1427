Object subclass: GraphCoder [
    | bytes position depth postponed |
    <comment: 'I am what GraphWriter and GraphReader have in common: the tags that docs/object-files.md describes, and
the order in which objects'' contents come. That is depth first, but the contents of an object that lies too deep follow
all the rest, so a graph of any depth needs little stack.'>

    NilTag := 0.
    FalseTag := 1.
    TrueTag := 2.
    NaturalTag := 3.
    NegativeTag := 4.
    CharacterTag := 5.
    FloatTag := 6.
    ReferenceTag := 7.
    GlobalTag := 8.
    MetaclassTag := 9.
    BlockTag := 10.
    BitsTag := 11.
    ObjectTag := 12.

    DeepestContents := 256.

    "Private"
    initialize [
        position := depth := 0.
        postponed := OrderedCollection new
    ]
    visit: anObject layout: layout elements: elements [
        depth >= DeepestContents ifTrue: [^postponed addLast: {anObject. layout. elements}].
        depth := depth + 1.
        self contentsOf: anObject layout: layout elements: elements.
        depth := depth - 1
    ]
    visitPostponed [
        [postponed isEmpty] whileFalse: [
            [:anObject :layout :elements | self visit: anObject layout: layout elements: elements]
                valueWithArguments: postponed removeFirst]
    ]
    postponingContents: aBlock [
        "A block is made after what it has captured, so the way from that back to the block must wait."
        | before |
        before := depth.
        depth := DeepestContents.
        ^aBlock ensure: [depth := before]
    ]
    contentsOf: anObject layout: layout elements: elements [ self subclassResponsibility ]
]
