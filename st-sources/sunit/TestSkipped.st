Exception subclass: TestSkipped [
    <comment: 'A test ends here, without having passed or failed.'>

    isResumable [ ^false ]
]
