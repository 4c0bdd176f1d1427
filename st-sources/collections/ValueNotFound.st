NotFound subclass: ValueNotFound [
    <comment: 'A dictionary does not have the value that was asked for.'>

    subject [ ^'Value ', object printString ]
]
