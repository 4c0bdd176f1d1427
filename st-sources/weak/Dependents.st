Object subclass: Dependents [
    <comment: 'I know the dependents of every object, in the order that they came. A model keeps its dependents alive,
but they do not keep it alive through me. Finalizers use me too, so nothing may preempt a change.'>
    Table := nil.

    Dependents class >> setOf: aModel [ ^Table ifNotNil: [Table at: aModel ifAbsent: []] ]
    Dependents class >> of: aModel [
        "A copy, so that they may come and go while they are being told."
        <atomic>
        ^(self setOf: aModel) ifNil: [#()] ifNotNil: [:all | all asArray]
    ]
    Dependents class >> of: aModel change: aBlock [
        <atomic>
        | all |
        Table ifNil: [Table := WeakIdentityKeyDictionary new].
        aBlock value: (all := Table at: aModel ifAbsentPut: [IdentitySet new]).
        all isEmpty ifTrue: [Table removeKey: aModel]
    ]
]
