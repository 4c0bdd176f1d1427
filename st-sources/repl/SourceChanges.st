Object subclass: SourceChanges [
    | outline notes |
    <comment: 'I compare the image with the files that were loaded into it, as those are now.'>

    SourceChanges class [
        unfiled [
            "The classes and methods that came from no file."
            ^(self programClasses select: [:each | (LoadedFile definerOf: each) isNil])
                , (self programMethods reject: [:each |
                    each sourceFile form notNil and: [each sourceFile name ~= 'input']])
        ]

        "Private"
        programClasses [ ^Smalltalk allClasses asArray reject: [:each | each isLibrary] ]
        programMethods [ ^Smalltalk allMethods asArray reject: [:each | each isLibrary or: [each isFromTrait]] ]
    ]

    differences [
        "A line for each."
        | filed |
        outline := SourceOutline new.
        notes := OrderedCollection new.
        LoadedFile all do: [:each | self read: each].
        self class programClasses do: [:each | self compareClass: each].
        filed := IdentitySet new.
        outline methods do: [:item | self compareMethod: item. filed add: (item presentMethod ifNil: [item])].
        self class programMethods do: [:each | (filed includes: each) ifFalse: [self note: 'added' about: each]].
        ^notes sorted
    ]

    "Private"
    note: kind about: anObject [ notes add: (kind padRightTo: 9) , anObject displayString ]
    read: record [
        record isGone ifTrue: [^self note: 'deleted' about: record source name].
        record isStale ifTrue: [self note: 'edited' about: record source name].
        outline add: ([record presentLoader sourceItems] on: SyntaxError do: [record items])
    ]
    compareClass: class [
        | variables |
        (outline defines: class globalName) ifFalse: [^self note: 'added' about: 'class ' , class globalName].
        variables := outline variables select: [:each | each first == class globalName and: [each second == #instance]].
        (variables collect: [:each | each third]) = class localInstVarNames asSet
            ifFalse: [self note: 'changed' about: 'class ' , class globalName]
    ]
    compareMethod: item [
        (item behavior isNil or: [item isCodeOf: item presentMethod]) ifTrue: [^self].
        self note: (item presentMethod ifNil: ['missing'] ifNotNil: ['changed'])
            about: item behavior printString , '>>' , item method selector , ' (' , item method location , ')'
    ]
]
