Object subclass: TreeCopier [
    | path cycleBlock |
    <comment: 'I copy an object and its parts, a part anew each time that it is met. A cycle would have no end, so
there I give up.'>

    copy: root ifCyclic: aBlock [
        path := IdentitySet new.
        cycleBlock := [^aBlock value].
        ^self copyOf: root
    ]

    copyOf: anObject [
        | copy |
        anObject class isCopiable ifFalse: [^anObject].
        "Its last link must stay the one in its chain."
        (anObject isKindOf: LinkedList) ifTrue: [^anObject veryDeepCopy].
        copy := anObject shallowCopy.
        (copy == anObject or: [copy class isBits]) ifTrue: [^copy].
        (path addNewElement: anObject) ifFalse: cycleBlock.
        1 to: copy class instSize + copy basicSize
            do: [:index | copy instVarAt: index put: (self copyOf: (copy instVarAt: index))].
        path remove: anObject.
        ^(copy isKindOf: HashedCollection) ifTrue: [copy rehash] ifFalse: [copy]
    ]
]
