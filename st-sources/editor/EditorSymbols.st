Object subclass: EditorSymbols [
    | project |
    <comment: 'I list classes, methods and variables for an editor: those of one document as a tree, or those of the
whole project that fit a query.'>

    "The protocol's numbers."
    Kinds := IdentityDictionary newFromPairs: #(class 5 method 6 field 8 classField 8 shared 13 variable 13).
    Limit := 200.

    EditorSymbols class >> of: anEditorProject [ ^self new setProject: anEditorProject ]

    setProject: anEditorProject [ project := anEditorProject ]

    in: document [
        "A method is under its class if it stands within that."
        | survey methods symbols |
        survey := document survey.
        methods := (survey parts select: [:each | each isMethod and: [each name notNil]]) readStream.
        symbols := OrderedCollection new.
        (survey declarations classes select: [:each | each isDefinition or: [each part isHead]]) do: [:class |
            self add: (methods nextWhile: [:each | each start < class part start]) to: symbols in: document.
            symbols add: (self symbolFor: class
                holding: (methods nextWhile: [:each | each start < class part end]) in: document)].
        self add: methods upToEnd to: symbols in: document.
        survey declarations globals values , survey declarations scriptVariables values
            do: [:each | symbols add: (self symbol: each text kind: #variable over: each at: each in: document)].
        ^symbols
    ]
    matching: query [
        "Those whose names have the query's letters in order, in any case. Whole runs come first, then short names."
        | wanted close loose |
        wanted := query asLowercase.
        close := OrderedCollection new.
        loose := OrderedCollection new.
        self definitionsDo: [:name :part :mention |
            (self does: name spell: wanted) ifTrue: [
                ((name asLowercase includesSubstring: wanted) ifTrue: [close] ifFalse: [loose]) in: [:found |
                    (found size < Limit or: [name size = wanted size]) ifTrue: [found add: {name. part. mention}]]]].
        {close. loose} do: [:found | found sort: [:a :b | a first size <= b first size]].
        ^((close , loose) first: (close size + loose size min: Limit))
            collect: [:each | self symbol: each first of: each second at: each third]
    ]

    "Private"
    definitionsDo: aBlock [
        project surveys , project library do: [:survey |
            survey declarations classes do: [:each |
                each isDefinition ifTrue: [aBlock value: each name value: each part value: each mention]].
            survey parts do: [:each |
                (each isMethod and: [each name notNil])
                    ifTrue: [aBlock value: each name value: each value: each pattern]]]
    ]
    does: name spell: letters [
        | next |
        next := 1.
        name do: [:each |
            (next <= letters size and: [each asLowercase == (letters at: next)]) ifTrue: [next := next + 1]].
        ^next > letters size
    ]
    symbol: name of: part at: mention [
        | isMethod |
        isMethod := mention role == #pattern.
        ^{'name' -> name. 'kind' -> (Kinds at: (isMethod ifTrue: [#method] ifFalse: [#class])).
          'containerName' -> (isMethod ifTrue: [part ownerName] ifFalse: ['']).
          'location' -> ((project documentOf: part survey) locationOf: mention)} asDictionary
    ]
    symbolFor: class holding: methods in: document [
        | children |
        children := OrderedCollection new.
        class membersDo: [:name :role :mention |
            (Kinds includesKey: role) ifTrue: [
                children add: (self symbol: name kind: role over: mention at: mention in: document)]].
        methods do: [:each | | name |
            name := each isClassSide ifTrue: ['class>>' , each name] ifFalse: [each name].
            children add: (self symbol: name kind: #method over: each at: each pattern in: document)].
        ^(self symbol: class name kind: #class over: class part at: class mention in: document)
            at: 'children' put: children; yourself
    ]
    add: methods to: symbols in: document [
        methods do: [:each |
            symbols add: (self symbol: each printString kind: #method over: each at: each pattern in: document)]
    ]
    symbol: name kind: kind over: whole at: mention in: document [
        ^{'name' -> (name ifEmpty: ['?']). 'kind' -> (Kinds at: kind).
          'range' -> (document rangeFrom: (whole start min: mention start) to: (whole end max: mention end)).
          'selectionRange' -> (document rangeOf: mention)} asDictionary
    ]
]
