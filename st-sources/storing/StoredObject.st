Object subclass: StoredObject [
    | pieces shell isLate cursor height uses number |
    <comment: 'I am one object of a graph that an ObjectWriter writes. My pieces are text and parts in turn, and each
part is replaced by its StoredObject as the writer comes to it. With a number, I am made in a statement of my own.'>

    StoredObject class >> from: aStoreStream [ ^self new setStream: aStoreStream ]

    setStream: aStoreStream [
        pieces := aStoreStream pieces.
        shell := aStoreStream shell.
        isLate := aStoreStream isLate.
        cursor := uses := 0
    ]

    shell [ ^shell ]
    isWhole [ ^shell isNil ]
    isLate [ ^isLate ]
    hasParts [ ^pieces size > 1 ]
    hasText [ ^self hasParts or: [pieces first notEmpty] ]
    number [ ^number ]
    number: anInteger [ number := anInteger ]

    "Walking"
    nextPart [ "Nil after the last." ^pieces at: (cursor := cursor + 2) ifAbsent: [nil] ]
    partIs: aStoredObject [ pieces at: cursor put: aStoredObject use ]
    use [ uses := uses + 1 ]
    isOpen [ ^height isNil ]
    close [
        height := 1.
        2 to: pieces size by: 2 do: [:index | height := height max: (pieces at: index) nesting + 1]
    ]
    nesting [ ^(self isOpen or: [self needsNumber]) ifTrue: [0] ifFalse: [height] ]
    needsNumber [
        "An object takes up to four levels of brackets, of the 256 that the compiler allows."
        ^uses > 1 or: [shell notNil or: [height >= 32]]
    ]

    "Writing"
    referOn: aStream [
        number ifNil: [^self writeOn: aStream].
        aStream nextPutAll: '(part at: '; print: number; nextPut: $)
    ]
    writeOn: aStream [
        pieces withIndexDo: [:each :index |
            index odd ifTrue: [aStream nextPutAll: each] ifFalse: [each referOn: aStream]]
    ]
]
