ArithmeticError subclass: ZeroDivide [
    | dividend |
    <comment: 'A number was divided by zero.'>

    ZeroDivide class >> dividend: aNumber [ ^self new dividend: aNumber ]
    ZeroDivide class >> signalWithDividend: aNumber [ ^(self dividend: aNumber) signal: 'Division by zero' ]

    dividend [ ^dividend ]
    dividend: aNumber [ dividend := aNumber ]
]
