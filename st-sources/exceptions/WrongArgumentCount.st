Error subclass: WrongArgumentCount [
    <comment: 'A block or a selector was given too many or too few arguments.'>

    WrongArgumentCount class >> signalFor: what expected: expected given: given [
        ^self signal: what , ' takes ' , expected printString
            , (expected = 1 ifTrue: [' argument'] ifFalse: [' arguments']) , ', not ' , given printString
    ]
]
