TestCase subclass: GeometryTest [
    testPointArithmetic [
        self assert: {(1 @ 2) + (3 @ 4). (1 @ 2) * 2. 10 - (1 @ 2). (7 @ 8) // 2. (1 @ 5) max: 3 @ 2}
            equals: {4 @ 6. 2 @ 4. 9 @ 8. 3 @ 4. 3 @ 5}.
        self assert: ((0 @ 0) distanceTo: 3 @ 4) equals: 5.
        self assert: (Point r: 2 degrees: 90) equals: 0 @ 2.
        self assert: (0 @ -1) degrees closeTo: 270.
        self deny: 1 @ 5 < (2 @ 3) | (1 @ 5 > (2 @ 3))
    ]

    testPrinting [
        self assert: ({3 @ 4. 3 @ -4. 0 @ 0 corner: 1 @ 2} collect: #printString)
            equals: #('3@4' '3@ -4' '(0@0) corner: (1@2)')
    ]

    testGridHashesAreDistinct [
        | hashes |
        hashes := Set new.
        -50 to: 49 do: [:x | -50 to: 49 do: [:y | hashes add: (x @ y) hash]].
        self assert: hashes size > 9990.
        self assert: (1 @ 2) hash equals: (1.0 @ 2.0) hash
    ]

    testRectangles [
        | a b |
        a := 0 @ 0 extent: 4 @ 4.
        b := 2 @ 3 corner: 6 @ 8.
        self assert: {a intersect: b. a merge: b. a insetBy: 1}
            equals: {2 @ 3 corner: 4 @ 4. 0 @ 0 corner: 6 @ 8. 1 @ 1 corner: 3 @ 3}.
        self assert: {b area. b center. (a intersect: (b translateBy: 9)) area} equals: {20. 4 @ 5. 0}.
        self assert: (a containsPoint: 0 @ 0) & (a containsPoint: 4 @ 0) not.
        self deny: (a intersects: (a translateBy: 4 @ 0)).
        self assert: (Rectangle encompassing: {1 @ 5. 3 @ 2}) equals: (1 @ 2 corner: 3 @ 5)
    ]

    testLineSegments [
        | line |
        line := LineSegment from: 4 @ 1 to: 1 @ 5.
        self assert: {line length. line bounds. line reversed valueAt: 1} equals: {5. 1 @ 1 corner: 4 @ 5. 4 @ 1}
    ]
]
