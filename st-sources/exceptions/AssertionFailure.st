Error subclass: AssertionFailure [
    <comment: 'An assert: did not hold.'>
]
