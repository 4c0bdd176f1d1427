ArrayedCollection subclass: IntegerArray [
    <shape: #word>
    <comment: 'My elements are signed integers of 32 bits.'>

    at: index [ ^((self basicAt: index) bitXor: 16r80000000) - 16r80000000 ]
    at: index put: anInteger [
        (anInteger isInteger and: [anInteger between: -16r80000000 and: 16r7FFFFFFF])
            ifFalse: [^InvalidArgument signal: anInteger printString, ' is not a signed integer of 32 bits'].
        self basicAt: index put: (anInteger bitAnd: 16rFFFFFFFF).
        ^anInteger
    ]
]
