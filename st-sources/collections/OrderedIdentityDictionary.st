IdentityDictionary subclass: OrderedIdentityDictionary [
    <comment: 'Pharo uses me to keep keys in the order that they came, which any IdentityDictionary here does.'>
]
