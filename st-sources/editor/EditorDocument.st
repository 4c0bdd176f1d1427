Object subclass: EditorDocument [
    | uri survey version lastPosition lastColumn opening |
    <comment: 'I am a SourceSurvey as an editor sees it: it has a URI, lines count from 0, and columns count UTF-16
code units.'>

    EditorDocument class [
        uri: aString survey: aSourceSurvey [ ^self new setUri: aString survey: aSourceSurvey ]
        uriOf: path [ ^'file://' , ('/' join: ((path splitOn: $/) collect: #urlEncoded)) ]
        pathOf: uri [
            "Nil if it is not a file's."
            ^(uri beginsWith: 'file:') ifTrue: [
                (uri copyWithRegex: '^file:(//[^/]*)?' matchesReplacedWith: '') urlDecoded]
        ]
    ]

    setUri: aString survey: aSourceSurvey [
        uri := aString.
        survey := aSourceSurvey.
        lastPosition := lastColumn := -1
    ]

    uri [ ^uri ]
    survey [ ^survey ]
    version [ ^version ]
    version: anInteger [ version := anInteger ]

    positionOf: place [
        "Past the end of a line is at its end."
        | line position end left |
        line := (place at: 'line') + 1.
        line > survey lineCount ifTrue: [^survey bytes size].
        position := survey startOfLine: line.
        end := survey endOfLine: line.
        left := place at: 'character'.
        [position < end and: [(left := left - (self unitsAt: position)) >= 0]] whileTrue: [position := position + 1].
        ^position
    ]
    columnOf: position inLine: line [
        "I go on from the last one if I can, so that a long line is walked once."
        (lastPosition between: (survey startOfLine: line) and: position)
            ifFalse: [lastPosition := survey startOfLine: line. lastColumn := 0].
        [lastPosition < position] whileTrue: [
            lastColumn := lastColumn + (self unitsAt: lastPosition).
            lastPosition := lastPosition + 1].
        ^lastColumn
    ]
    placeOf: position [
        | line |
        line := survey lineAt: position.
        ^Dictionary new at: 'line' put: line - 1; at: 'character' put: (self columnOf: position inLine: line); yourself
    ]
    rangeFrom: start to: end [
        ^Dictionary new at: 'start' put: (self placeOf: start); at: 'end' put: (self placeOf: end); yourself
    ]
    rangeOf: stretch [ "Of anything with a start and an end." ^self rangeFrom: stretch start to: stretch end ]
    locationOf: stretch [ ^Dictionary new at: 'uri' put: uri; at: 'range' put: (self rangeOf: stretch); yourself ]
    writeLocationOf: stretch on: out [
        "The same, as JSON."
        out nextPutAll: (opening ifNil: [opening := '{"uri":' , (Json print: uri) , ',"range":{"start":']).
        self writePlaceOf: stretch start on: out.
        out nextPutAll: ',"end":'.
        self writePlaceOf: stretch end on: out.
        out nextPutAll: '}}'
    ]

    "Private"
    writePlaceOf: position on: out [
        | line |
        line := survey lineAt: position.
        out nextPutAll: '{"line":'; print: line - 1.
        out nextPutAll: ',"character":'; print: (self columnOf: position inLine: line); nextPut: $}
    ]
    unitsAt: position [
        "The first byte of a character stands for all of it."
        | byte |
        byte := survey bytes at: position + 1.
        ^byte < 16r80 ifTrue: [1] ifFalse: [byte < 16rC0 ifTrue: [0] ifFalse: [byte < 16rF0 ifTrue: [1] ifFalse: [2]]]
    ]
]
