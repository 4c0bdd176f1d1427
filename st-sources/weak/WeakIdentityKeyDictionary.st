WeakKeyDictionary subclass: WeakIdentityKeyDictionary [
    <comment: 'I tell my keys apart by ==.'>

    hashOf: key [ ^key identityHash hashMultiply ]
    isKey: key equalTo: otherKey [ ^key == otherKey ]
]
