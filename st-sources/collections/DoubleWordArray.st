UnsignedArray subclass: DoubleWordArray [
    <shape: #long>
    <comment: 'My elements are unsigned integers of 64 bits.'>
]
