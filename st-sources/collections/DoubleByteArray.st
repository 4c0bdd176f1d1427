UnsignedArray subclass: DoubleByteArray [
    <shape: #short>
    <comment: 'My elements are unsigned integers of 16 bits.'>
]
