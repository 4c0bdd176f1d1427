Object subclass: LineSegment [
    | start end |
    <comment: 'I am the straight line from one Point to another.'>

    LineSegment class >> from: start to: end [ ^self new from: start to: end ]

    from: aPoint to: otherPoint [
        start := aPoint.
        end := otherPoint
    ]
    start [ ^start ]
    end [ ^end ]
    direction [ ^end - start ]
    length [ ^self direction r ]
    bounds [ ^Rectangle point: start point: end ]
    reversed [ ^self class from: end to: start ]
    valueAt: fraction [ ^start + (self direction * fraction) ]

    = other [ ^self species == other species and: [start = other start and: [end = other end]] ]
    hash [ ^start hash hashMultiply + end hash ]
    printOn: aStream [
        aStream nextPutAll: '(LineSegment from: '; print: start; nextPutAll: ' to: '; print: end; nextPut: $)
    ]
]
