OrderedCollection subclass: Stack [
    <comment: 'The last object pushed on me is the first to be popped. My top is my first element.'>

    species [ ^Array ]
    copyEmpty [ ^self class new ]
    push: anObject [ ^self addFirst: anObject ]
    pop [ ^self removeFirst ]
    top [ ^self emptyCheck first ]
]
