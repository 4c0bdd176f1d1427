TestCase subclass: StreamTest [
    readersOf: aSequence do: aBlock [
        "A Generator has only Stream's general methods, and a ReadWriteStream has room past its end."
        aBlock value: aSequence readStream.
        aBlock value: ((ReadWriteStream on: Array new) nextPutAll: aSequence; reset; yourself).
        aBlock value: (Generator on: [:out | aSequence do: [:each | out yield: each]])
    ]

    testReading [
        self readersOf: #(1 2 3 4) do: [:in |
            self assert: {in peek. in next. in peekFor: 3. in peekFor: 2. in next: 5. in atEnd. in next. in peek}
                equals: #(1 1 false true #(3 4) true nil nil)]
    ]
    testDelimiters [
        self readersOf: #(1 0 2 3 3 4 5 6 7 8) do: [:in |
            self assert: {in upTo: 0. in upToAll: #(3 4). in upToAnyOf: #(9 6). in upTo: nil. in upToEnd}
                equals: #(#(1) #(2 3) #(5) #(7 8) #())]
    ]
    testSkipping [
        self readersOf: #(1 2 3 4 5 6) do: [:in |
            self assert: {in skip: 1; skipTo: 2. in match: #(4 5). in next. in match: #(nil)}
                equals: #(true true 6 false)]
    ]
    testNumbersAsBytes [
        | bytes |
        bytes := ByteArray streamContents: [:out | out nextNumber: 2 put: 258; nextLittleEndianNumber: 3 put: 258].
        self assert: bytes equals: #[1 2 2 1 0].
        self readersOf: bytes
            do: [:in | self assert: {in nextNumber: 2. in nextLittleEndianNumber: 3} equals: #(258 258)]
    ]
    testChaining [
        | in |
        in := #(1 2) readStream , #(3 4 5) readStream.
        self assert: (in through: 3) equals: #(1 2 3); assert: (in fold: [:a :b | a * b]) equals: 20.
        self assert: (String streamContents: [:out | out nextPutAll: 'ab' readStream]) equals: 'ab'
    ]
    testPositioning [
        | in |
        in := 'abc' readStream.
        self assert: {in setToEnd; skip: -1; peek. in position. in back. in reset; peek: 2. in position}
            equals: #($c 2 $b 'ab' 0).
        self should: [in position: 4] raise: SubscriptOutOfBounds.
        self assert: (ReadStream on: 'abcd' from: 2 to: 3) upToEnd equals: 'bc'
    ]
    testWritingText [
        self assert: (String
            streamContents: [:out | out << 'a' << 1 << $λ; space; print: 'b'; tab: 2; cr; nextPutAll: #($c)])
            equals: 'a1λ ''b''' , String tab , String tab , String lf , 'c'
    ]
    testWritingKeepsTheKind [
        {Array. ByteArray. OrderedCollection} do: [:class |
            self assert: (class streamContents: [:out | 1 to: 100 do: [:each | out nextPut: each]])
                equals: (class withAll: (1 to: 100))].
        self assert: (Array streamContents: [:out | out << 1 << #(2 3)]) equals: #(1 2 3)
    ]
    testWritingOverALiteral [
        self assert: ((WriteStream on: 'abc') nextPut: $x; contents) equals: 'x'.
        self assert: ((WriteStream with: 'abc') nextPut: $x; contents) equals: 'abcx'
    ]
    testARefusedElementLeavesNoGap [
        | out |
        out := String new writeStream.
        self should: [out nextPut: 3] raise: Error.
        self assert: (out nextPut: $a; contents) equals: 'a'
    ]
    testReadingWhatWasWritten [
        | both |
        both := ReadWriteStream on: String new.
        both nextPutAll: 'hello'; position: 1; nextPut: $a.
        self assert: {both next. both contents. both upToEnd. both size} equals: #($l 'hallo' 'lo' 5)
    ]
    testLimit [
        self assert: (String streamContents: [:out | [out nextPutAll: 'ab'] repeat] limitedTo: 5) equals: 'ababa'
    ]
    testSearchingStopsAtTheAnswer [
        | stream |
        stream := #(1 2 3 4) readStream.
        self assert: stream atStart; assert: (stream anySatisfy: #even); assert: (stream detect: #odd) equals: 3.
        self assert: (stream allSatisfy: #even); should: [stream detect: #odd] raise: NotFound
    ]
    testNullStreamKeepsNothing [ self assertEmpty: (NullStream new print: 42; nl; contents) ]
    testIntegersOfFixedWidth [
        | bytes in |
        bytes := ByteArray streamContents: [:out | out int8: -128; uint16: 258; int32: -2; uint64: 1 << 63].
        self assert: bytes equals: #[128 1 2 255 255 255 254 128 0 0 0 0 0 0 0].
        in := bytes readStream.
        self assert: {in int8. in uint16. in int32. in uint64} equals: {-128. 258. -2. 1 << 63}.
        self should: [#[1] readStream uint16] raise: Error.
        self should: [ByteArray writeStream int8: 128] raise: InvalidArgument
    ]
    testMatchingAllOrNothing [
        | in |
        in := 'abc' readStream.
        self assert: {in nextMatchAll: 'ac'. in nextMatchAll: 'ab'. in next} equals: #(false true $c)
    ]
]
