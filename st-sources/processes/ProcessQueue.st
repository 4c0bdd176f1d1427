Object subclass: ProcessQueue [
    | first last |
    <comment: 'I am a line of waiting processes. The VM keeps me.'>

    isEmpty [ ^first isNil ]
    notEmpty [ ^first notNil ]
    size [
        | count |
        count := 0.
        self do: [:each | count := count + 1].
        ^count
    ]
    do: aBlock [
        | each |
        each := first.
        [each isNil] whileFalse: [aBlock value: each. each := each nextLink]
    ]
]
