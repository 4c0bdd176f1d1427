Error subclass: SourceError [
    | file position |
    <comment: 'Something in source text could not be loaded. I am reported at its place in the text.'>

    file: aSourceFile position: anInteger [
        file := aSourceFile.
        position := anInteger
    ]
    location [ ^file locationOf: position ]

    reportOn: aStream [ file report: self headline at: position on: aStream ]
]
