WeakArray subclass: Referrers [
    <shape: #weak>
    <comment: 'I list the live objects that refer strongly to one, without keeping them alive. A variable appears as its
binding, a frame as its process, and the Array inside a collection as the collection.'>

    Referrers class [
        of: anObject [
            | direct parts |
            direct := self find: {anObject}.
            parts := direct select: [:each | each class == Array or: [each class == VariableBox]].
            parts isEmpty ifTrue: [^self withAll: direct].
            ^self withAll: (self replace: direct asIdentitySet by: (self find: parts)) asArray
        ]

        "Private"
        replace: referrers by: owners [
            | result |
            result := referrers copy.
            owners do: [:owner |
                (self partsOf: owner) do: [:each |
                    (referrers includes: each) ifTrue: [result remove: each ifAbsent: []; add: owner]]].
            ^result
        ]
        partsOf: owner [
            owner class == BlockClosure ifFalse: [^HeapTool storageOf: owner].
            ^((1 to: owner basicSize) collect: [:index | owner basicAt: index])
                select: [:each | each class == VariableBox]
        ]
        find: targets [ ^self find: targets ignoring: HeapTool noise asker: true ]
        find: targets ignoring: noise asker: hasAsker [ <primitive: 'referrers' error: why> ^HeapTool refuse: why ]
    ]

    species [ ^Array ]
    printOn: aStream [
        "By name only: to print a holder would print all that it holds."
        aStream nextPut: $(.
        self
            do: [:each |
                aStream << (each class == VariableBinding ifTrue: [each key] ifFalse: [HeapTool nameOf: each])]
            separatedBy: [aStream nextPutAll: ', '].
        aStream nextPut: $)
    ]
]
