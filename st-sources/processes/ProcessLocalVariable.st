Object subclass: ProcessLocalVariable [
    <comment: 'I have a value of my own in each process. A subclass can stand for its one instance.'>

    ProcessLocalVariable class [
        | soleInstance |
        soleInstance [ ^soleInstance ifNil: [soleInstance := self new] ]
        value [ ^self soleInstance value ]
        value: anObject [ self soleInstance value: anObject ]
    ]

    default [ ^nil ]
    value [ ^Processor activeProcess localAt: self ifAbsent: [self default] ]
    value: anObject [ Processor activeProcess localAt: self put: anObject ]
]
