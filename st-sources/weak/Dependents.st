Object subclass: Dependents [
    <comment: 'I know the dependents of every object. A model keeps its dependents alive, but they do not keep it alive
through me. An Array of dependents is never changed, so they may come and go while they are being told.'>
    Table := nil.

    Dependents class >> of: aModel [ ^(Table ifNil: [^#()]) at: aModel ifAbsent: [#()] ]
    Dependents class >> of: aModel update: aBlock [
        [| dependents |
        dependents := aBlock value: (self of: aModel).
        Table ifNil: [Table := WeakIdentityKeyDictionary new].
        dependents isEmpty ifTrue: [Table removeKey: aModel ifAbsent: []] ifFalse: [Table at: aModel put: dependents]]
            valueUnpreemptively
    ]
]
