WeakSet subclass: WeakIdentitySet [
    <comment: 'I tell my elements apart by ==.'>

    hashOf: key [ ^key identityHash hashMultiply ]
    isKey: key equalTo: otherKey [ ^key == otherKey ]
]
