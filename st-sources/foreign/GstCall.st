Object subclass: GstCall [
    | function returning kinds isAsync |
    <comment: 'I am GNU Smalltalk''s <cCall:returning:args:> or <asyncCCall:args:>, as a call of a CFunction.'>

    GstCall class [
        "Private"
        for: aMethod [
            ^self new setPragma: (aMethod pragmas detect: [:each | each selector matchesRegex: '(c|asyncC)Call:.*'])
        ]
        types [
            ^Dictionary newFromPairs: #(
                char 'char' uChar 'unsigned char' short 'short' uShort 'unsigned short' int 'int' uInt 'unsigned'
                long 'long' uLong 'unsigned long' longLong 'long long' uLongLong 'unsigned long long' boolean 'int'
                wchar 'wchar_t' float 'float' double 'double' longDouble 'long double' void 'void'
                string 'const char *' symbol 'const char *' stringOut 'void *' byteArray 'const void *'
                byteArrayOut 'void *' cObject 'void *')
        ]
    ]

    "Private"
    setPragma: aPragma [
        | name prototype |
        (#(cCall:returning:args: asyncCCall:args:) includes: aPragma selector)
            ifFalse: [^CDeclarationError signal: aPragma printString , ' is not understood'].
        isAsync := aPragma numArgs = 2.
        name := aPragma arguments first asString.
        returning := isAsync ifTrue: [#void] ifFalse: [aPragma arguments second].
        kinds := aPragma arguments last copyWithout: #void.
        prototype := '{1} {2}({3})' format: {self typeFor: returning. name. ', ' join: self parameters}.
        function := (DLD libraryWith: name) function: prototype.
        isAsync ifTrue: [function := function blocking]
    ]
    parameters [
        "From the first whose type depends on its value, all are passed as variadic ones are."
        | open |
        open := kinds findFirst: [:each | #(unknown self variadic) includes: each].
        open = 0 ifTrue: [^kinds collect: [:each | self typeFor: each]].
        ^((kinds first: open - 1) collect: [:each | self typeFor: each]) copyWith: '...'
    ]
    typeFor: kind [
        ^self class types at: kind
            ifAbsent: [CDeclarationError signal: 'cCall: does not support the type ' , kind printString]
    ]

    receiver: anObject arguments: arguments [
        | expected given values plain answer |
        expected := kinds count: [:each | each ~~ #self].
        arguments size = expected
            ifFalse: [^WrongArgumentCount signalFor: function name expected: expected given: arguments size].
        given := arguments readStream.
        values := kinds collect: [:kind | kind == #self ifTrue: [anObject] ifFalse: [given next]].
        plain := kinds with: values collect: [:kind :each | self plain: each as: kind].
        answer := function valueWithArguments: (plain flatCollect: #yourself).
        kinds withIndexDo: [:kind :index |
            (kind == #stringOut and: [(values at: index) isString])
                ifTrue: [(values at: index) become: (plain at: index) first cPointerOrNil string]].
        ^returning == #void ifTrue: [anObject] ifFalse: [self convert: answer]
    ]
    plain: anObject as: kind [
        "The arguments that it stands for."
        kind == #variadic ifTrue: [^anObject asArray].
        ^{(kind == #stringOut and: [anObject isString]) ifTrue: [anObject utf8Encoded copyWith: 0] ifFalse: [anObject]}
    ]
    convert: answer [
        answer ifNil: [^nil].
        returning == #boolean ifTrue: [^answer ~= 0].
        returning == #symbol ifTrue: [^answer asSymbol].
        returning == #wchar ifTrue: [^Character value: answer].
        (returning == #char or: [returning == #uChar]) ifTrue: [^Character value: answer \\ 256].
        returning == #stringOut ifFalse: [^answer].
        ^[answer string] ensure: [(CLibrary process function: 'void free(void *)') value: answer]
    ]
]
