"The summary has a line to itself, whatever the tests print."
TestCase subclass: NoisyTest [
    testFlushes [ self assert: (Transcript show: 'unfinished'; flush; yourself) notNil ]
]
(TestRunner run: {NoisyTest}) printNl.
"=> unfinished"
"=> 1 passed, 0 failed"
"=> true"
