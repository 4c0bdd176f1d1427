ArrayedCollection subclass: DependentKeySlots [
    <shape: #pointer>
    <comment: 'I hold the keys of a WeakValueDictionary, each only for as long as its value lives: a slot is a WeakEntry
from the value to the key.'>

    at: entry [ ^(self basicAt: entry) ifNotNil: [:holder | holder value] ]
    at: entry put: key [ ^self at: entry put: key for: key ]
    at: entry put: key for: value [
        self basicAt: entry put: (key ifNotNil: [WeakEntry basicNew key: value value: key]).
        ^key
    ]
]
