Object subclass: EditorCompletion [
    | completer program range takesSnippets |
    <comment: 'I put what a Completer finds as an editor wants it. A long list is cut short, and the editor asks again
as more is typed.'>

    Limit := 300.

    EditorCompletion class >> at: position in: anEditorDocument of: aProgramOutline snippets: aBoolean [
        ^self new listAt: position in: anEditorDocument of: aProgramOutline snippets: aBoolean
    ]

    "Private"
    listAt: position in: document of: aProgramOutline snippets: aBoolean [
        | names |
        program := aProgramOutline.
        takesSnippets := aBoolean.
        completer := Completer in: document survey at: position of: program.
        range := document rangeFrom: completer start to: position.
        names := self names.
        ^{'isIncomplete' -> (names size = Limit).
            'items' -> (names withIndexCollect: [:each :rank | self itemFor: each rank: rank])} asDictionary
    ]
    names [
        | word found |
        word := completer word asLowercase.
        found := OrderedDictionary new.
        completer candidatesDo: [:each |
            (self does: each startWith: word) ifTrue: [
                found at: each put: true.
                found size = Limit ifTrue: [^found keys]]].
        ^found keys
    ]
    does: name startWith: lowercase [
        name size < lowercase size ifTrue: [^false].
        lowercase withIndexDo: [:each :index | (name at: index) asLowercase == each ifFalse: [^false]].
        ^true
    ]
    itemFor: name rank: rank [
        | isSnippet |
        isSnippet := takesSnippets and: [self takesArguments: name].
        ^{'label' -> name. 'kind' -> (self kindOf: name). 'sortText' -> (rank printPaddedWith: $0 to: 3).
          'insertTextFormat' -> (isSnippet ifTrue: [2] ifFalse: [1]).
          'textEdit' -> {'range' -> range. 'newText' -> (self textFor: name)} asDictionary} asDictionary
    ]
    takesArguments: name [ ^completer expectsMessage and: [name last == $:] ]
    textFor: name [
        (self takesArguments: name) ifFalse: [^name].
        ^' ' join: (name keywords withIndexCollect: [:each :index |
            takesSnippets ifTrue: [each , ' $' , index printString] ifFalse: [each]])
    ]
    kindOf: name [
        "The protocol's numbers for a method, a class and a variable."
        completer expectsSelector ifTrue: [^2].
        ^(program classNamed: name in: nil) ifNil: [6] ifNotNil: [7]
    ]
]
