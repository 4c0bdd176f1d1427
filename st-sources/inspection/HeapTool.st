Object subclass: HeapTool [
    <comment: 'I am what the memory tools have in common. They look past each of us and all that only we refer to, and
we refer to a program''s objects only weakly, so looking changes nothing that is seen.'>

    HeapTool class [
        noise [ ^{HeapTool. OutsideMemory. Referrers. SourceLoader. Repl. ReplCommands. Console. ReplState} ]
        containers [
            "Their instances keep their elements in Arrays, which the tools count as part of them."
            ^{OrderedCollection. HashedCollection. Heap}
        ]
        storageOf: anObject [
            "Those Arrays, for any object."
            | container |
            container := self containers detect: [:each | anObject class includesBehavior: each] ifNone: [^#()].
            ^((1 to: container instSize) collect: [:index | anObject instVarAt: index])
                select: [:each | each class == Array or: [each class == AssociationSlots]]
        ]

        nameOf: anObject [
            "Without sending name to its class, which is the program's to redefine."
            | name |
            anObject class isMeta ifTrue: [^anObject instVarNamed: #name].
            name := anObject class instVarNamed: #name.
            ^(name first isVowel ifTrue: ['an '] ifFalse: ['a ']) , name
        ]

        refuse: why [
            why == #noMemory ifTrue: [^OutOfMemory new signal: 'The system has no memory to spare for the tools'].
            why == #tooLarge ifTrue: [^self error: 'The tools can follow at most 4 billion objects'].
            ^InvalidArgument signal: 'The memory tools cannot work with that argument'
        ]
    ]

    printTable: rows on: aStream [
        "Each row is Strings: figures, which are set to the right, and then a name."
        | widths |
        widths := (1 to: rows first size - 1) collect: [:column | (rows collect: [:row | (row at: column) size]) max].
        rows
            do: [:row |
                widths withIndexDo: [:width :column | aStream nextPutAll: ((row at: column) padLeftTo: width) , '  '].
                aStream nextPutAll: row last]
            separatedBy: [aStream nl]
    ]
]
