SystemError subclass: NegativeSize [
    <comment: 'new: was given a size below zero.'>

    explanation [ ^'the size is negative, ' , parameter printString ]
]
