Object subclass: DeepCopier [
    | copies unfinished |
    <comment: 'I copy a graph of objects without recursion. Classes, blocks, symbols, numbers and other objects that are
their own copies stay shared.'>

    initialize [
        copies := IdentityDictionary new.
        unfinished := OrderedCollection new
    ]

    copy: root [
        | result |
        result := self counterpartOf: root.
        [unfinished isEmpty] whileFalse: [self replacePartsOf: unfinished removeLast].
        copies do: [:each | (each isKindOf: HashedCollection) ifTrue: [each rehash]].
        ^result
    ]

    counterpartOf: anObject [
        anObject class isCopiable ifFalse: [^anObject].
        ^copies at: anObject ifAbsent: [| copy |
            copy := anObject shallowCopy.
            copy == anObject ifFalse: [unfinished addLast: copy].
            copies at: anObject put: copy]
    ]

    replacePartsOf: copy [
        copy class isBits ifTrue: [^self].
        1 to: copy class instSize + copy basicSize
            do: [:index | copy instVarAt: index put: (self counterpartOf: (copy instVarAt: index))]
    ]
]
