Object subclass: SourceSurvey [
    | name bytes form names mentions damage lines parts problems namespaces requirements declarations |
    <comment: 'I am what the compiler can tell of a text without loading it, however unfinished it is: its parts, each
name and message in them, and the faults of its syntax. A position in me counts the bytes before it.'>

    SourceSurvey class [
        named: name bytes: utf8 [ ^self new survey: utf8 named: name asFileTreePart: false ]
        named: path fileTreeBytes: utf8 [ ^self new survey: utf8 named: path asFileTreePart: true ]
    ]

    name [ ^name ]
    bytes [ ^bytes ]
    form [ ^form ]
    isOfPackage [ ^form == #tonel or: [form == #fileTree] ]
    isScript [ ^form == #brackets and: [parts anySatisfy: #isStatement] ]
    parts [ ^parts ]
    problems [ "The Diagnostics that take no other file to find." ^problems ]
    namespaces [ ^namespaces ]
    requirements [ "The names of Cuis packages." ^requirements ]
    declarations [ ^declarations ifNil: [declarations := Declarations of: self] ]
    withBytes: utf8 [
        "Another version of my file."
        ^self class new survey: utf8 named: name asFileTreePart: form == #fileTree
    ]
    printOn: aStream [ aStream nextPutAll: name ]

    "Mentions"
    mentionNumber: number [ "Nil for 0." ^number = 0 ifFalse: [Mention in: self number: number] ]
    mentionsDo: aBlock [ 1 to: mentions size // 7 do: [:number | aBlock value: (Mention in: self number: number)] ]
    mentions: aSymbol [ ^names identityIncludes: aSymbol ]
    mentionsOf: aSymbol do: aBlock [
        | wanted |
        wanted := names identityIndexOf: aSymbol ifAbsent: [^self].
        1 to: mentions size // 7 do: [:number |
            (self field: 2 of: number) = wanted ifTrue: [aBlock value: (Mention in: self number: number)]]
    ]
    mentionAt: position [
        "The narrowest around that place, or else one that ends there. Or nil."
        | around before |
        self mentionsDo: [:each |
            (each start <= position and: [position < each end and: [each role ~~ #compound]])
                ifTrue: [(around isNil or: [each start > around start]) ifTrue: [around := each]].
            (each end = position and: [each start < position]) ifTrue: [before := each]].
        ^around ifNil: [before]
    ]
    partAt: position [
        "The innermost, or nil."
        ^parts inject: nil into: [:found :each |
            ((position between: each start and: each end) and: [found isNil or: [each start >= found start]])
                ifTrue: [each]
                ifFalse: [found]]
    ]
    partHolding: mentionNumber [
        "Nil for a comment, or the name in a class's head."
        ^parts findBinary: [:each | each compareWith: mentionNumber] ifNone: [nil]
    ]
    isDamagedAt: position [
        "Whether a syntax error has left what stands there a guess."
        damage pairsDo: [:start :end | (position between: start and: end) ifTrue: [^true]].
        ^false
    ]

    "Text"
    textFrom: start to: end [
        | slice |
        slice := bytes copyFrom: start + 1 to: end.
        ^[slice utf8Decoded] on: EncodingError do: [slice asString]
    ]
    lineCount [ ^lines size ]
    startOfLine: line [ ^lines at: line ]
    endOfLine: line [
        "Before its line end."
        | end |
        end := lines at: line + 1 ifAbsent: [^bytes size].
        [end > (lines at: line) and: [#[10 13] includes: (bytes at: end)]] whileTrue: [end := end - 1].
        ^end
    ]
    lineAt: position [
        "From 1."
        | low high |
        low := 1.
        high := lines size.
        [low < high] whileTrue: [| middle |
            middle := low + high + 1 // 2.
            (lines at: middle) <= position ifTrue: [low := middle] ifFalse: [high := middle - 1]].
        ^low
    ]
    textBefore: position [
        "On its line."
        ^self textFrom: ((lines at: (self lineAt: position)) min: position) to: position
    ]
    locationOf: position [
        ^'{1}:{2}:{3}' format: {name. self lineAt: position. (self textBefore: position) size + 1}
    ]

    "What the compiler finds"
    form: aSymbol names: symbols mentions: records damage: ranges lines: starts [
        form := aSymbol.
        names := symbols.
        mentions := records.
        damage := ranges.
        lines := starts
    ]
    namespaces: paths requirements: packageNames [
        namespaces := paths.
        requirements := packageNames
    ]
    part: kind from: start to: end first: first last: last owner: owner superclass: superclass classSide: isClassSide
            name: aSymbol in: namespace comment: comment [
        parts add: ((SourcePart new setSurvey: self kind: kind from: start to: end first: first last: last)
            setOwner: owner superclass: superclass classSide: isClassSide name: aSymbol in: namespace comment: comment)
    ]
    problem: kind from: start to: end text: text [
        problems add: (Diagnostic kind: kind in: self from: start to: end text: text)
    ]

    "Private"
    field: index of: number [ "See Mention in compiler/survey.h." ^mentions at: number - 1 * 7 + index ]
    nameNumber: number [ ^names at: number ]
    survey: utf8 named: aString asFileTreePart: aBoolean [
        name := aString.
        bytes := utf8.
        parts := OrderedCollection new.
        problems := OrderedCollection new.
        (self primitiveSurvey: utf8 fileTreePath: (aBoolean ifTrue: [aString asFileReference fullName] ifFalse: ['']))
            do: [:each | each sendTo: self]
    ]
    primitiveSurvey: utf8 fileTreePath: path [ <primitive: 'survey' error: why> ^self primitiveFailed: why ]
]
