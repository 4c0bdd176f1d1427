Object subclass: CScanner [
    | source macros tokens starts position start expanding budget |
    <comment: 'I cut C into tokens, and hand them out. A word or a mark is a Symbol, and a literal is its value. Of the
preprocessor I do only macros that have no parameters.'>
    Lexeme := nil.

    CScanner class [
        "Private"
        on: aString macros: aDictionary [ ^self new setSource: aString macros: aDictionary ]
        isName: aString [
            (aString isEmpty or: [aString first isDigit]) ifTrue: [^false].
            ^aString allSatisfy: [:each | each isAlphaNumeric or: [each == $_]]
        ]
        lexeme [
            ^Lexeme ifNil: [Lexeme := ('|' join: {
                self blockComment. '//[^\r\n]*+'. '\\(?=[\r\n])'.
                '#(?:[^\\/\r\n]++|' , self blockComment , '|\\\r\n|\\[\s\S]|/)*+'.
                '[A-Za-z_][A-Za-z0-9_]*+'. '\.?[0-9](?:[eEpP][-+]|[\w.])*+'.
                '"(?:[^"\\\r\n]++|\\.)*+"'. '''(?:[^''\\\r\n]++|\\.)++'''.
                '\.\.\.|<<|>>|[<>=!]=|&&|\|\||[^\s\x{FEFF}]'}) asRegex]
        ]
        blockComment [ ^'/\*(?:[^*]++|\*(?!/))*+(?:\*/)?' ]
    ]

    "Private. For the parser."
    position [ ^position ]
    position: anInteger [ position := anInteger ]
    atEnd [ ^position > tokens size ]
    peek [ ^self peek: 0 ]
    peek: ahead [ ^tokens at: position + ahead ifAbsent: [nil] ]
    next [
        self atEnd ifTrue: [self expected: 'more'].
        ^tokens at: (position := position + 1) - 1
    ]
    skip: token [ ^self peek == token and: [position := position + 1. true] ]
    expect: token [ (self skip: token) ifFalse: [self expected: '''' , token , ''''] ]
    isAtName [ ^self peek isSymbol and: [CScanner isName: self peek] ]
    skipBrackets [
        | depth token |
        depth := 0.
        [self atEnd ifTrue: [self expected: 'a closing bracket'].
         token := self next.
         (#(#'(' #'[' #'{') identityIncludes: token) ifTrue: [depth := depth + 1].
         (#(#')' #']' #'}') identityIncludes: token) ifTrue: [depth := depth - 1].
         depth > 0] whileTrue
    ]
    expected: what [
        CDeclarationError signal: what , ' is expected, not ' , (self atEnd
            ifTrue: ['the end']
            ifFalse: [self peek isSymbol ifTrue: ['''' , self peek , ''''] ifFalse: ['a literal']])
    ]
    place [
        "Where I stand, for a message."
        | lines |
        lines := (source first: (start ifNil: [starts at: (position min: starts size) ifAbsent: [source size]])) lines.
        lines isEmpty ifTrue: [^'''''' ].
        ^(source lines size > 1 ifTrue: ['line ' , lines size printString , ', '] ifFalse: [''])
            , (source lines at: lines size) trim shortPrintString
    ]

    "Scanning"
    setSource: aString macros: aDictionary [
        source := aString.
        macros := aDictionary.
        tokens := OrderedCollection new.
        starts := OrderedCollection new.
        expanding := OrderedCollection new.
        budget := 100000 + (100 * source size).
        position := 1
    ]
    scan [
        self class lexeme in: source matchesDo: [:match |
            start := match from.
            match match first == $# ifTrue: [self directive: match match] ifFalse: [self add: match match]].
        start := nil
    ]
    isBlank: lexeme [ ^lexeme = '\' or: [(lexeme beginsWith: '//') or: [lexeme beginsWith: '/*']] ]
    add: lexeme [
        | token |
        (self isBlank: lexeme) ifTrue: [^self].
        token := self tokenFor: lexeme.
        ((macros includesKey: token) and: [(expanding identityIncludes: token) not]) ifTrue: [^self expand: token].
        tokens addLast: token.
        starts addLast: start
    ]
    expand: name [
        budget := budget - 1 - (macros at: name) size.
        (budget < 0 or: [expanding size > 200]) ifTrue: [CDeclarationError signal: 'its macros expand too far'].
        expanding addLast: name.
        (macros at: name) do: [:each | self add: each].
        expanding removeLast
    ]
    directive: line [
        | lexemes word name |
        lexemes := (self class lexeme matchesIn: line allButFirst) asArray reject: [:each | self isBlank: each].
        word := lexemes at: 1 ifAbsent: [^self].
        (word = 'include' or: [word first isDigit]) ifTrue: [^self].
        (word = 'pragma' and: [(lexemes includes: 'pack') not]) ifTrue: [^self].
        ((word = 'define' or: [word = 'undef']) and: [lexemes size > 1 and: [CScanner isName: lexemes second]])
            ifFalse: [CDeclarationError signal: 'of the directives only #define is understood; cc -E does the others'].
        name := lexemes second asSymbol.
        macros removeKey: name ifAbsent: [nil].
        (word = 'define' and: [('#\s*define\s+\w+\(' asRegex matchesPrefix: line) not])
            ifTrue: [macros at: name put: (lexemes allButFirst: 2)]
    ]

    "Literals"
    tokenFor: lexeme [
        lexeme size > 1 ifTrue: [
            lexeme first == $" ifTrue: [^self textIn: lexeme].
            lexeme first == $' ifTrue: [^self characterIn: lexeme]].
        ^(lexeme first between: $0 and: $9) | (lexeme first == $. and: [lexeme size > 1 and: [lexeme ~= '...']])
            ifTrue: [self numberIn: lexeme asLowercase]
            ifFalse: [lexeme asSymbol]
    ]
    numberIn: lexeme [
        | match group suffix signs |
        match := ('^(?:0x([0-9a-f]{1,64})|0b([01]{1,64})|(0[0-7]{0,64})|([1-9][0-9]{0,64}))(u?l{0,2}|l{1,2}u)$' asRegex
            firstMatchIn: lexeme) ifNil: [^self floatIn: lexeme].
        group := match asArray findFirst: #notNil.
        suffix := match at: 5.
        signs := group = 4 ifTrue: [#(true)] ifFalse: [#(true false)].
        ^CConstant value: (Integer readFrom: (match at: group) asUppercase base: (#(16 2 8 10) at: group))
            sizes: ((suffix includes: $l) ifTrue: [#(8)] ifFalse: [#(4 8)])
            signs: ((suffix includes: $u) ifTrue: [#(false)] ifFalse: [signs])
    ]
    floatIn: lexeme [
        "What is no number stays a Symbol, which is an error only where it matters."
        | match |
        match := ('^(?=.*[.e])([0-9]*)\.?([0-9]*)(?:e\+?(-?[0-9]{1,4}))?[fl]?$' asRegex firstMatchIn: lexeme)
            ifNil: [^lexeme asSymbol].
        ^Float readFrom: ('0{1}.{2}0e{3}' format: (match asArray collect: [:each | each ifNil: ['0']]))
    ]
    characterIn: lexeme [
        | text |
        text := self textIn: lexeme.
        ^text size = 1 ifTrue: [CConstant value: text first codePoint type: CScope char] ifFalse: [lexeme asSymbol]
    ]
    textIn: lexeme [
        ^'\\(?:x([0-9a-fA-F]{1,2})|([0-7]{1,3})|(.))' asRegex
            copy: lexeme allButFirst allButLast
            replacing: [:escape | String with: (Character value: (self codeFor: escape))]
    ]
    codeFor: escape [
        | letter |
        (escape at: 1) ifNotNil: [:digits | ^Integer readFrom: digits asUppercase base: 16].
        (escape at: 2) ifNotNil: [:digits | ^Integer readFrom: digits base: 8].
        letter := (escape at: 3) first.
        ^('abtnvfr' includes: letter) ifTrue: [6 + ('abtnvfr' indexOf: letter)] ifFalse: [letter codePoint]
    ]
]
