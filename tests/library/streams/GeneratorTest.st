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
    testOutlivesAReaderThatTimesOut [
        | gate numbers |
        gate := Semaphore new.
        numbers := Generator on: [:out | 1 to: 3 do: [:each | gate wait. out yield: each]].
        self assert: ([numbers next] valueWithin: 1 milliSeconds onTimeout: [#late]) equals: #late.
        3 timesRepeat: [gate signal].
        self assert: numbers upToEnd asArray equals: #(1 2 3)
    ]
    testKeepsItsOwnBindingsToItself [
        | variable values |
        variable := DynamicVariable new.
        values := Generator on: [:out | variable value: 1 during: [2 timesRepeat: [out yield: variable value]]].
        self assert: {values next. variable value. values next} equals: #(1 nil 1)
    ]
    testYieldsFromDeepInARecursion [
        | descend numbers |
        descend := [:out :depth | depth > 0 ifTrue: [descend value: out value: depth - 1. out yield: depth]].
        numbers := Generator on: [:out | descend value: out value: 5000].
        self assert: numbers upToEnd asArray equals: (1 to: 5000) asArray
    ]
    testReadersTakeTurns [
        | numbers got done |
        numbers := Generator on: [:out | 1 to: 4 do: [:each | Processor yield. out yield: each]].
        got := OrderedCollection new.
        done := Semaphore new.
        2 timesRepeat: [[2 timesRepeat: [got add: numbers next]. done signal] fork].
        done wait; wait.
        self assert: got sorted asArray equals: #(1 2 3 4)
    ]
    testCannotReadItself [ self should: [(Generator on: [:out | out next]) next] raise: Error ]
    testClosingUnwinds [
        | unwound numbers |
        numbers := Generator on: [:out | [out yield: 1; yield: 2] ensure: [unwound := true]].
        numbers next; close.
        Processor yield.
        self assert: unwound equals: true; assert: numbers atEnd
    ]
]
