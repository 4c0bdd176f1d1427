Dictionary subclass: SmallDictionary [
    <comment: 'Pharo uses me for a few keys kept in order, which any Dictionary here does well.'>
]
