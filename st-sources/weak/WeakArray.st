ArrayedCollection subclass: WeakArray [
    <shape: #weak>
    <comment: 'I do not keep my elements alive. One that dies becomes nil, and my dependents hear #ElementExpired with
its index.'>

    addDependent: anObject [
        self mourns: true.
        ^super addDependent: anObject
    ]
]
