Exception subclass: Error [
    <comment: 'I say that something went wrong. Unhandled, I am reported and my process ends.'>

    isResumable [ ^false ]
]
