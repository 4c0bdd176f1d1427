NotFound subclass: KeyNotFound [
    <comment: 'A dictionary does not have the key that was asked for.'>

    key [ ^object ]
    subject [ ^'Key ', object printString ]
]
