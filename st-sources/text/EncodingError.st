Error subclass: EncodingError [
    <comment: 'Bytes are not text in the expected encoding, or a Character has no place in it.'>
]
