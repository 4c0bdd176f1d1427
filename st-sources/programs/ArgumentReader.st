Object subclass: ArgumentReader [
    | parser words given operands commandWords |
    <comment: 'I go through one command line for an OptionParser.'>

    read: someWords for: anOptionParser [
        parser := anOptionParser.
        words := someWords asArray readStream.
        given := IdentityDictionary new.
        operands := OrderedCollection new.
        commandWords := OrderedCollection new.
        [words atEnd] whileFalse: [self readWord: words next].
        parser commands ifNotEmpty: [:all | parser refuse: 'a command is needed: ' , (', ' join: all keys)].
        self shareOutOperands.
        ^self values
    ]

    "Private"
    readWord: word [
        word = '--' ifTrue: [^words upToEnd do: [:each | self readOperand: each]].
        (word beginsWith: '--') ifTrue: [^self readLong: word].
        (self isShortOptions: word) ifTrue: [^self readShort: word allButFirst].
        self readOperand: word
    ]
    isShortOptions: word [
        "Not a lone dash, nor a negative number."
        (word size > 1 and: [word first == $-]) ifFalse: [^false].
        ^(word matchesRegex: '-\.?[0-9].*') not
            or: [parser allOptions anySatisfy: [:each | each names includes: (word first: 2)]]
    ]
    readLong: word [
        | name |
        name := word copyUpTo: $=.
        self read: (self optionNamed: name) as: name attached: ((word includes: $=) ifTrue: [word copyAfter: $=])
    ]
    readShort: letters [
        letters withIndexDo: [:each :index | | name option |
            name := '-' copyWith: each.
            option := self optionNamed: name.
            (option takesValue and: [index < letters size]) ifTrue: [
                ^self read: option as: name attached: (letters allButFirst: index)].
            self read: option as: name attached: nil]
    ]
    read: option as: name attached: valueOrNil [
        (parser declaredOptions includes: option) ifFalse: [stdout << parser help. Smalltalk exit: 0].
        (valueOrNil notNil and: [option takesValue not]) ifTrue: [parser refuse: name , ' takes no value'].
        (valueOrNil isNil and: [option takesValue and: [words atEnd]]) ifTrue: [parser refuse: name , ' needs a value'].
        (given at: option ifAbsentPut: [OrderedCollection new])
            add: (valueOrNil ifNil: [option takesValue ifTrue: [words next]])
    ]
    optionNamed: name [
        ^parser allOptions detect: [:each | each names includes: name] ifNone: [| longNames |
            longNames := (parser allOptions flatCollect: #names) select: [:each | each size > 2] thenCollect: [:each |
                each allButFirst: 2].
            parser refuse: 'there is no option ' , name
                , (self hintFor: (name trimLeft: [:each | each == $-]) among: longNames prefix: '--')]
    ]
    readOperand: word [
        parser commands isEmpty ifTrue: [^operands add: word].
        parser := parser commands at: word
            ifAbsent: [
                parser refuse: 'there is no command ' , word
                    , (self hintFor: word among: parser commands keys prefix: '')].
        commandWords add: word
    ]
    hintFor: word among: names prefix: prefix [
        ^(Spelling nearest: word among: names) ifNil: [''] ifNotNil: [:meant | '; did you mean ' , prefix , meant , '?']
    ]

    shareOutOperands [
        "The required ones get a word each, and the others what is left, from the first on."
        | spare |
        spare := operands size - (parser operands count: #isRequired).
        spare < 0 ifTrue: [
            parser refuse: ((parser operands select: #isRequired) at: operands size + 1) usage , ' is missing'].
        parser operands do: [:each | | extra |
            extra := each isRepeatable ifTrue: [spare] ifFalse: [each isRequired ifTrue: [0] ifFalse: [spare min: 1]].
            spare := spare - extra.
            given at: each put: (operands removeFirst: extra + each isRequired asBit)].
        operands ifNotEmpty: [parser refuse: '''' , operands first , ''' is one argument too many']
    ]
    values [
        | values |
        values := Dictionary new.
        parser declaredOptions reversed , parser operands do: [:each |
            values at: each key asSymbol
                put: (each valueOf: (given at: each ifAbsent: [#()]) ifInvalid: [:why | parser refuse: why])].
        commandWords ifNotEmpty: [values at: #command put: (' ' join: commandWords) asSymbol].
        ^values
    ]
]
