TestCase subclass: GeneratorTest [
    testRunsOnlyOnDemand [
        | made numbers |
        made := 0.
        numbers := Generator on: [:out | [out yield: (made := made + 1)] repeat].
        self assert: made equals: 0.
        self assert: (numbers next: 3) equals: #(1 2 3).
        Processor yield.
        self assert: made equals: 3.
        self assert: (numbers reset; next) equals: 4
    ]
    testEndlessPipeline [
        | numbers |
        numbers := Generator inject: 1 into: [:each | each + 1].
        self assert: (((numbers select: [:each | each odd]) collect: [:each | each squared]) next: 3) equals: #(1 9 25)
    ]
    testErrorReachesTheReader [
        | numbers |
        numbers := Generator on: [:out | out yield: 1; yield: 1 / 0].
        self assert: numbers next equals: 1.
        self should: [numbers next] raise: ZeroDivide.
        self assert: numbers atEnd
    ]
    testClosingUnwinds [
        | unwound numbers |
        numbers := Generator on: [:out | [out yield: 1; yield: 2] ensure: [unwound := true]].
        numbers next; close.
        Processor yield.
        self assert: unwound equals: true; assert: numbers atEnd
    ]
]
