Object subclass: SharedQueue [
    | items lock available |
    <comment: 'I pass objects from some processes to others, in order. A reader waits while I am empty.'>

    SharedQueue class >> new: capacity [ ^self new ]

    initialize [
        items := OrderedCollection new.
        lock := Semaphore forMutualExclusion.
        available := Semaphore new
    ]

    nextPut: anObject [
        lock critical: [items addLast: anObject].
        available signal.
        ^anObject
    ]
    nextPutAll: aCollection [ aCollection do: [:each | self nextPut: each] ]
    next [
        "A signal says only that there may be something: nextOrNil takes an item without one."
        | item |
        [available wait. lock critical: [items notEmpty and: [item := items removeFirst. true]]] whileFalse.
        ^item
    ]
    nextOrNil [ ^lock critical: [items isEmpty ifFalse: [items removeFirst]] ]
    peek [ ^lock critical: [items isEmpty ifFalse: [items first]] ]
    size [ ^lock critical: [items size] ]
    isEmpty [ ^self size = 0 ]
    notEmpty [ ^self size > 0 ]
]
