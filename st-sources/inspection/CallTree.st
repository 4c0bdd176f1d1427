HeapTool subclass: CallTree [
    | calls |
    <comment: 'I am stacks, merged where they begin alike, with an amount charged to each: microseconds or bytes.

A call is {its caller''s index, or 0. its name. its own amount}, and comes after its caller.'>

    initialize [ calls := #() ]

    report [ stderr print: self; nl; flush ]
    foldedStacks [ ^String streamContents: [:out | self printFoldedStacksOn: out] ]
    writeFoldedStacksTo: file [ file asFileReference writeStreamDo: [:out | self printFoldedStacksOn: out] ]
    printFoldedStacksOn: aStream [
        "A line for each stack, as flame graph tools read them."
        self busyCalls do: [:call |
            (self stackOf: call)
                do: [:name | aStream nextPutAll: (self foldable: name)]
                separatedBy: [aStream nextPut: $;].
            aStream space; print: call third; nl]
    ]

    "Private"
    busyCalls [ ^calls select: [:each | each third > 0] ]
    foldable: name [ ^name collect: [:each | (each = $; or: [each value < 32]) ifTrue: [$_] ifFalse: [each]] ]
    stackOf: call [
        | names each |
        names := OrderedCollection with: (each := call) second.
        [each first = 0] whileFalse: [names addFirst: (each := calls at: each first) second].
        ^names
    ]
]
