Error subclass: SizeMismatch [
    <comment: 'Two collections that must have the same size do not.'>

    SizeMismatch class >> signalFor: size and: otherSize [
        ^self signal: 'The sizes ', size printString, ' and ', otherSize printString, ' do not match'
    ]
]
