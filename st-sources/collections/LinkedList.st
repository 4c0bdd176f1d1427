SequenceableCollection subclass: LinkedList [
    | firstLink lastLink tally cursorLink cursorIndex |
    <comment: 'I am a chain of Links; any other object is added inside a ValueLink. I remember the link last reached by
index, so that going through my indices in order is linear.'>

    LinkedList class >> new [ ^self basicNew removeAll initialize; yourself ]
    LinkedList class >> new: capacity [ ^self new ]

    postCopy [
        | elements |
        elements := OrderedCollection new.
        self linksDo: [:link | elements add: link copy].
        self removeAll; addAll: elements
    ]

    species [ ^Array ]
    size [ ^tally ]
    firstLink [ ^firstLink ]
    lastLink [ ^lastLink ]
    at: index [ ^(self linkAt: index) linkedElement ]
    at: index put: anObject [
        | link |
        link := self linkAt: index.
        (link isKindOf: ValueLink)
            ifTrue: [link value: anObject]
            ifFalse: [self removeAt: index; add: anObject afterIndex: index - 1].
        ^anObject
    ]
    linkAt: index [
        (index isInteger and: [index between: 1 and: tally]) ifFalse: [^self errorSubscriptBounds: index].
        index = tally ifTrue: [^lastLink].
        (cursorLink isNil or: [cursorIndex > index]) ifTrue: [cursorLink := firstLink. cursorIndex := 1].
        [cursorIndex < index] whileTrue: [cursorLink := cursorLink nextLink. cursorIndex := cursorIndex + 1].
        ^cursorLink
    ]

    linksDo: aBlock [
        | link |
        link := firstLink.
        [link isNil] whileFalse: [
            aBlock value: link.
            link := link nextLink]
    ]
    do: aBlock [ self linksDo: [:link | aBlock value: link linkedElement] ]
    reverseDo: aBlock [ self asArray reverseDo: aBlock ]
    findLast: aBlock startingAt: start [ ^self asArray findLast: aBlock startingAt: start ]
    reversed [ ^self asArray reversed ]
    reverseInPlace [ self replaceFrom: 1 to: tally with: self reversed ]
    collect: aBlock [ ^self copyWithElements: (super collect: aBlock) ]
    select: aBlock [ ^self copyWithElements: (super select: aBlock) ]
    copyWith: anObject [ ^self copy add: anObject; yourself ]
    copyEmpty [ ^self class new ]
    copyWithElements: aCollection [
        "Elements that are Links must stay in their own chain, so they are wrapped too."
        ^aCollection collect: [:each | ValueLink value: each] into: self copyEmpty
    ]

    add: anObject [ ^self addLast: anObject ]
    addFirst: anObject [ ^self add: anObject afterIndex: 0 ]
    addLast: anObject [ ^self add: anObject afterIndex: tally ]
    add: anObject after: element [ ^self add: anObject afterIndex: (self indexOfPresent: element) ]
    add: anObject before: element [ ^self add: anObject afterIndex: (self indexOfPresent: element) - 1 ]
    add: anObject afterIndex: index [
        | link previous |
        previous := index = 0 ifFalse: [self linkAt: index].
        link := anObject asLink.
        link nextLink: (previous ifNil: [firstLink] ifNotNil: [previous nextLink]).
        self link: link after: previous.
        link nextLink ifNil: [lastLink := link].
        tally := tally + 1.
        ^anObject
    ]

    removeFirst [ ^self emptyCheck removeAt: 1 ]
    removeLast [ ^self emptyCheck removeAt: tally ]
    remove: anObject ifAbsent: aBlock [
        ^self removeAt: (self indexOfElementOrLink: anObject ifAbsent: [^aBlock value])
    ]
    removeAt: index [
        | link previous |
        previous := index = 1 ifFalse: [self checkFrom: index to: index; linkAt: index - 1].
        link := previous ifNil: [self linkAt: 1] ifNotNil: [previous nextLink].
        self link: link nextLink after: previous.
        link == lastLink ifTrue: [lastLink := previous].
        link nextLink: nil.
        tally := tally - 1.
        ^link linkedElement
    ]
    removeAllSuchThat: aBlock [
        | kept |
        kept := OrderedCollection new.
        self linksDo: [:link | (aBlock value: link linkedElement) ifFalse: [kept add: link]].
        self removeAll; addAll: kept
    ]
    removeAll [
        firstLink := lastLink := cursorLink := nil.
        tally := 0
    ]

    link: aLink after: previous [
        "The cursor is on previous if it was just used, and otherwise may now be wrong."
        previous ifNil: [firstLink := aLink] ifNotNil: [previous nextLink: aLink].
        cursorLink == previous ifFalse: [cursorLink := nil]
    ]
    indexOfPresent: anObject [ ^self indexOfElementOrLink: anObject ifAbsent: [self errorNotFound: anObject] ]
    indexOfElementOrLink: anObject ifAbsent: aBlock [
        1 to: tally do: [:index | | link |
            link := self linkAt: index.
            (link == anObject or: [link linkedElement = anObject]) ifTrue: [^index]].
        ^aBlock value
    ]
]
