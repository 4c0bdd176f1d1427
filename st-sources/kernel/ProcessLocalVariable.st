Object subclass: ProcessLocalVariable [
    <comment: 'Each of my subclasses is a variable with a value of its own in each process.'>

    ProcessLocalVariable class >> default [ ^self new default ]
    ProcessLocalVariable class >> value [ ^self holder value ]
    ProcessLocalVariable class >> value: anObject [ self holder value: anObject ]
    ProcessLocalVariable class >> holder [ ^Processor activeProcess localAt: self ifAbsentPut: [self -> self default] ]

    default [ ^nil ]
]
