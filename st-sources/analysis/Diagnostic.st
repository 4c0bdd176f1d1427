Object subclass: Diagnostic [
    | kind survey start end text |
    <comment: 'I am a likely mistake, at its place in a SourceSurvey.'>

    Diagnostic class [
        kind: kind in: aSourceSurvey from: start to: end text: text [
            ^self new setKind: kind survey: aSourceSurvey from: start to: end text: text
        ]
        kind: kind at: aMention text: text [
            ^self kind: kind in: aMention survey from: aMention start to: aMention end text: text
        ]
    ]

    setKind: aSymbol survey: aSourceSurvey from: startPosition to: endPosition text: aString [
        kind := aSymbol.
        survey := aSourceSurvey.
        start := startPosition.
        end := endPosition.
        text := aString
    ]

    start [ ^start ]
    end [ ^end ]
    isError [ ^kind == #error or: [kind == #syntax] ]
    isDeadCode [ ^#(unused unread unreachable) includes: kind ]
    messageText [
        kind == #unused ifTrue: [^text , ' is never used'].
        kind == #unread ifTrue: [^text , ' is assigned, but never read'].
        ^kind == #unreachable ifTrue: ['this code is never reached'] ifFalse: [text]
    ]
    printOn: aStream [
        aStream << (survey locationOf: start) << (self isError ifTrue: [': error: '] ifFalse: [': warning: ']).
        aStream << self messageText
    ]
]
