TestFailure subclass: ResumableTestFailure [
    <comment: 'An assertion did not hold, and the test goes on to check the rest.'>

    isResumable [ ^true ]
]
