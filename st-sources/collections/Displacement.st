Object subclass: Displacement [
    | offset spliceCount spliceAt spliceSize |
    <comment: 'I say how the elements of a sequence have been displaced, so that an enumeration can keep its place. Each
displacement makes a new one of me.

A move displaces all the elements, and offset is the sum of the moves. A splice inserts or removes some, and displaces
those after them. Only the last is remembered: it added spliceSize elements at spliceAt, which leaves out the offset.'>

    Displacement class >> after: previous moveBy: distance [ ^(self following: previous) moveBy: distance ]
    Displacement class >> after: previous splice: count at: position [
        "A negative count is a removal."
        ^(self following: previous) splice: count at: position
    ]
    Displacement class >> afterRearranging: previous [
        "One that cannot be followed."
        ^(self after: previous splice: 0 at: 0) splice: 0 at: 0
    ]
    Displacement class >> following: previous [ ^previous ifNil: [self new] ifNotNil: [previous successor] ]

    initialize [ offset := spliceCount := 0 ]

    follow: position since: earlier in: aSequence [
        "Where the boundary before that position has gone. What was inserted right there comes after it."
        | base place |
        base := earlier ifNil: [Displacement new].
        place := position - base offset.
        spliceCount - base spliceCount > 1 ifTrue: [^CollectionChanged signalWith: aSequence].
        (spliceCount > base spliceCount and: [place > spliceAt]) ifTrue: [place := place + spliceSize max: spliceAt].
        ^place + offset
    ]
    stampFor: firstPosition [
        "Stays the same as long as no index comes to mean another element."
        ^firstPosition - offset + (spliceCount bitShift: 32)
    ]

    "Private"
    successor [ ^Displacement basicNew setOffset: offset count: spliceCount at: spliceAt size: spliceSize ]
    setOffset: distance count: count at: place size: size [
        offset := distance.
        spliceCount := count.
        spliceAt := place.
        spliceSize := size
    ]
    offset [ ^offset ]
    spliceCount [ ^spliceCount ]
    moveBy: distance [ offset := offset + distance ]
    splice: count at: position [
        spliceCount := spliceCount + 1.
        spliceAt := position - offset.
        spliceSize := count
    ]
]
