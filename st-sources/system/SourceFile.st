Object subclass: SourceFile [
    | name text form isLibrary |
    <comment: 'I keep the text that some methods were compiled from, as UTF-8. A position in me counts bytes.'>

    name [ ^name ]
    form [ ^form ]
    isLibrary [ ^isLibrary ]
    printOn: aStream [ aStream nextPutAll: name ]

    locationOf: position [ ^name , ':' , (self locate: position) first printString ]
    unescape: aString [
        ^(form == #chunks ifTrue: [aString copyReplaceAll: '!!' with: '!'] ifFalse: [aString]) withUnixLineEndings
    ]

    report: headline at: position on: aStream [
        "file:line:column, then the line with a caret under the place. Of a long line, only that part."
        | place column start line |
        place := self locate: position.
        column := place second.
        aStream nextPutAll: name; nextPut: $:; print: place first; nextPut: $:; print: column.
        aStream nextPutAll: ': '; nextPutAll: headline; nl.
        start := column > 120 ifTrue: [column - 60] ifFalse: [1].
        line := place third copyFrom: start to: (start + 159 min: place third size).
        aStream nextPutAll: line; nl.
        (line first: (column - start min: line size)) do: [:each | each == Character tab ifTrue: [aStream tab] ifFalse: [aStream space]].
        aStream nextPut: $^; nl
    ]

    locate: position [ <primitive: 'locate' error: why> ^self primitiveFailed: why ]
]
