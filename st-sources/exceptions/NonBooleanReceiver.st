Error subclass: NonBooleanReceiver [
    | object |
    <comment: 'A condition was neither true nor false.'>

    object [ ^object ]
    object: anObject [ object := anObject ]
    description [ ^'A condition must be true or false, not ' , object shortPrintString ]
]
