TestCase subclass: SlicingTest [
    testPartitionAsksOnceAndKeepsTheSpecies [
        | asked |
        asked := 0.
        self assert: ('banana' partition: [:each | asked := asked + 1. each isVowel]) equals: #('aaa' 'bnn').
        self assert: asked equals: 6.
        self assert: ({#a -> 1. #b -> 2} asDictionary partition: #even)
            equals: {{#b -> 2} asDictionary. {#a -> 1} asDictionary}.
        self assert: ((1 to: 4) asSet partition: #odd) equals: {#(1 3) asSet. #(2 4) asSet}.
        self assert: (#(1 1 2) asBag partition: #odd) equals: {#(1 1) asBag. #(2) asBag}
    ]
    testTakeWhileAndDropWhile [
        self assert: {#(1 3 4 5) takeWhile: #odd. #(1 3 4 5) dropWhile: #odd} equals: #((1 3) (4 5)).
        self assert: {'ab' takeWhile: #isLetter. 'ab' dropWhile: #isLetter. '' takeWhile: #isLetter}
            equals: #('ab' '' '')
    ]
    testChunks [
        self assert: {'abcde' chunksOf: 2. (1 to: 2) chunksOf: 5. #() chunksOf: 1}
            equals: #(('ab' 'cd' 'e') ((1 2)) ()).
        self should: [#(1) chunksOf: 0] raise: InvalidArgument
    ]
    testZipStopsWithTheShorter [ self assert: ('abc' zip: (1 to: 2)) equals: #(($a 1) ($b 2)) ]
]
