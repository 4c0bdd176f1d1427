"Usage: mutations.st SEED COUNT [PATH]. Changes the library's files, or those under PATH, in two ways at random.

A misspelt name or selector must be reported where it stands, nine times in ten.
After any slip of the hand, the survey finds a syntax error exactly if the compiler does, and the tools still answer."

Object subclass: Mutations [
    | random surveys image |

    setSeed: seed surveys: someSurveys [
        random := Random seed: seed.
        surveys := someSurveys.
        image := ImageOutline new
    ]

    findsMisspelling [
        | mention bytes changed |
        mention := self anyUse.
        bytes := mention survey bytes.
        changed := mention survey withBytes: (bytes copyReplaceFrom: mention start + 1 to: mention end
            with: (self misspell: mention text) utf8Encoded).
        ^(Checker check: changed in: (self programWith: changed for: mention survey))
            anySatisfy: [:each | each start = mention send start]
    ]
    trySlip [
        | survey position changed program |
        survey := self anyOf: ((surveys reject: [:each | each form == #fileTree or: [each bytes size < 10]])
            ifEmpty: [^self]).
        position := random nextInteger: survey bytes size - 3.
        changed := survey withBytes: (survey bytes copyReplaceFrom: position
            to: (self anyOf: {position - 1. position. position + 3. survey bytes size})
            with: (self anyOf: #('' '') , ('[ ] ( ) '' " . | #( { ^ : ; ! < $ é :=' substrings)) utf8Encoded).
        (changed problems anySatisfy: #isError) = (self compiles: changed bytes)
            ifTrue: [self error: 'The survey and the compiler disagree near ' , (survey locationOf: position)].
        program := ProgramOutline of: {changed} over: image.
        Checker check: changed in: program.
        position := position min: changed bytes size.
        (Completer in: changed at: position of: program) candidatesDo: [:each | each size].
        SemanticTokens of: (EditorDocument uri: 'file:///a.st' survey: changed) in: program
    ]

    "Private"
    anyOf: choices [ ^choices at: (random nextInteger: choices size) ]
    anyUse [
        [| uses |
         uses := ((self anyOf: surveys) parts reject: #isHead) flatCollect: [:part |
            part mentions select: [:each |
                (#(send keyword variable local) includes: each role)
                    and: [each text matchesRegex: '[A-Za-z]{3}\w*:?']]].
         uses notEmpty ifTrue: [^self anyOf: uses]] repeat
    ]
    misspell: word [
        | index typo |
        index := (random nextInteger: (word copyWithout: $:) size - 2) + 1.
        typo := self anyOf: {
            word copyReplaceFrom: index to: index with: ''.
            word copyReplaceFrom: index to: index - 1 with: (word at: index) asString.
            word copyReplaceFrom: index to: index with: (self anyOf: 'aeiourstln') asString.
            word copy swap: index with: index + 1; yourself}.
        ^typo = word ifTrue: [self misspell: word] ifFalse: [typo]
    ]
    programWith: changed for: original [
        ^ProgramOutline of: (surveys collect: [:each | each == original ifTrue: [changed] ifFalse: [each]]) over: image
    ]
    compiles: bytes [ ^[SourceLoader named: 'slip' bytes: bytes. true] on: SyntaxError do: [false] ]
]

arguments := Smalltalk arguments.
count := arguments second asInteger.
mutations := Mutations new setSeed: arguments first asInteger surveys: (arguments size > 2
    ifTrue: [(ProgramSources new addAll: {arguments third asFileReference}) ownSurveys]
    ifFalse: [SourceFile library select: [:each | each name includesSubstring: '/collections/'] thenCollect: #survey]).
found := (1 to: count) count: [:each | mutations findsMisspelling].
('{1} of {2} misspellings found' format: {found. count}) displayNl.
count timesRepeat: [mutations trySlip].
Smalltalk exit: (found < (count * 9 / 10)) asBit
