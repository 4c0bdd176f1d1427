Object subclass: SemanticTokens [
    | document survey program data lastLine lastColumn lastEnd |
    <comment: 'I tell an editor how to colour a document, by what each name in it means.'>

    Types := #(keyword number string enumMember comment macro parameter variable property class method).
    TypesByRole := IdentityDictionary newFromPairs: #(
        self keyword  super keyword  constant keyword  number number  string string  symbol enumMember
        comment comment  pragma macro  parameter parameter  temporary variable  script variable  shared variable
        field property  classField property  class class  trait class  pool class  send method  keyword method
        pattern method).

    SemanticTokens class [
        legend [ ^{'tokenTypes' -> Types. 'tokenModifiers' -> #('declaration')} asDictionary ]
        of: anEditorDocument in: aProgramOutline [
            "Five numbers for each, as the protocol has them."
            ^self new encode: anEditorDocument in: aProgramOutline
        ]
    ]

    "Private"
    encode: anEditorDocument in: aProgramOutline [
        | types mentions |
        document := anEditorDocument.
        survey := document survey.
        program := aProgramOutline.
        data := OrderedCollection new.
        lastLine := 1.
        lastColumn := lastEnd := 0.
        types := self typesOfNames.
        mentions := OrderedCollection new.
        survey mentionsDo: [:each | mentions add: each].
        (mentions sort: [:a :b | a start <= b start]) do: [:each |
            (types at: each number ifAbsent: [TypesByRole at: each role ifAbsent: [nil]])
                ifNotNil: [:type |
                    (each start >= lastEnd and: [each start < each end]) ifTrue: [self add: each as: type]]].
        ^data
    ]
    typesOfNames [
        "By the numbers of the mentions whose roles do not tell."
        | types |
        types := Dictionary new.
        survey parts do: [:part | | scope |
            scope := CodeScope of: part in: program.
            part mentionsDo: [:each |
                each role == #local ifTrue: [types at: each number put: (TypesByRole at: each declaration role)].
                each role == #variable ifTrue: [
                    types at: each number put: (self typeOf: each meaning: (scope meaningOf: each name))]]].
        ^types
    ]
    typeOf: variable meaning: meaning [
        meaning class == ClassOutline ifTrue: [^#class].
        meaning class == Mention ifTrue: [
            ^(#(field classField) includes: meaning role) ifTrue: [#property] ifFalse: [#variable]].
        ^(meaning == true and: [variable isCapitalized not]) ifTrue: [#property] ifFalse: [#variable]
    ]
    add: mention as: type [
        "A token cannot span lines."
        | isDeclaration |
        isDeclaration := #(parameter temporary script shared field classField pattern) includes: mention role.
        (survey lineAt: mention start) to: (survey lineAt: mention end) do: [:line | | start length |
            start := document columnOf: (mention start max: (survey startOfLine: line)) inLine: line.
            length := (document columnOf: (mention end min: (survey endOfLine: line)) inLine: line) - start.
            length > 0 ifTrue: [
                data add: line - lastLine;
                    add: (line = lastLine ifTrue: [start - lastColumn] ifFalse: [start]); add: length.
                data add: (Types identityIndexOf: type) - 1; add: isDeclaration asBit.
                lastLine := line.
                lastColumn := start]].
        lastEnd := mention end
    ]
]
