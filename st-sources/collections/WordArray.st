UnsignedArray subclass: WordArray [
    <shape: #word>
    <comment: 'My elements are unsigned integers of 32 bits.'>
]
