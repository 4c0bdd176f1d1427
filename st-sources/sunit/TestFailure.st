Exception subclass: TestFailure [
    <comment: 'An assertion in a test did not hold. I am no Error, so that the code under test cannot swallow me.'>

    isResumable [ ^false ]
    defaultAction [ ^Error signal: 'Test failed: ' , self messageText ]
]
