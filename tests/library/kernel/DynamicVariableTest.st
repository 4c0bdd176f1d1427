DynamicVariable subclass: Indentation [
    <comment: 'I am a variable for DynamicVariableTest.'>

    default [ ^0 ]
]

TestCase subclass: DynamicVariableTest [
    <comment: 'I check where the value of a dynamic variable is seen.'>

    testValueEndsWithItsBlock [
        Indentation value: 1 during: [
            self should: [Indentation value: 2 during: [Error signal]] raise: Error.
            self assert: Indentation value equals: 1].
        self assert: Indentation value equals: 0
    ]
    testOtherProcessesSeeTheDefault [
        | seen |
        Indentation value: 1 during: [[seen := Indentation value] forkAndWait].
        self assert: seen equals: 0
    ]
]
