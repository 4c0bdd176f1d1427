Object subclass: HttpRoute [
    | method pattern names hasRest handler |
    <comment: 'I am a handler for one method, or for all if that is nil, and for the paths that fit a pattern. In that,
:name stands for any one segment, and *name at the end for all the rest.'>

    setMethod: aStringOrNil pattern: aString handler: aBlock [
        method := aStringOrNil ifNotNil: [aStringOrNil asString asUppercase].
        pattern := aString substrings: '/'.
        names := pattern collect: [:each | (':*' includes: each first) ifTrue: [each allButFirst]].
        hasRest := pattern notEmpty and: [pattern last first == $*].
        (pattern count: [:each | each first == $*]) > (hasRest ifTrue: [1] ifFalse: [0])
            ifTrue: [^InvalidArgument signal: 'Only the last segment of a route can start with *'].
        handler := aBlock
    ]

    method [ ^method ]
    allows: aString [ ^method isNil or: [method = aString or: [aString = 'HEAD' and: [method = 'GET']]] ]
    fits: segments [
        (hasRest ifTrue: [segments size >= (pattern size - 1)] ifFalse: [segments size = pattern size])
            ifFalse: [^false].
        1 to: pattern size do: [:index |
            ((names at: index) notNil or: [(pattern at: index) = (segments at: index)]) ifFalse: [^false]].
        ^true
    ]
    answer: aRequest [
        1 to: names size do: [:index |
            (names at: index) ifNotNil: [:name |
                aRequest at: name put: ((hasRest and: [index = names size])
                    ifTrue: ['/' join: (aRequest segments allButFirst: index - 1)]
                    ifFalse: [aRequest segments at: index])]].
        ^handler cull: aRequest
    ]
]
