Object subclass: CParser [
    | scanner scope depth |
    <comment: 'I read C declarations by recursive descent, and put the types and constants that they define into a
CScope.'>

    CParser class >> parse: text in: aScope with: aBlock [
        "The block must read all of it."
        | scanner |
        scanner := CScanner on: text macros: aScope macros.
        ^[| answer |
            answer := aBlock value: (self new setScanner: scanner scan scope: aScope).
            scanner atEnd ifFalse: [scanner expected: 'the end'].
            answer] on: CDeclarationError do: [:error | error messageText: 'In ' , scanner place , ': ' , error messageText; pass]
    ]

    "Private"
    setScanner: aScanner scope: aScope [
        scanner := aScanner.
        scope := aScope.
        depth := 0
    ]
    fail: reason [ ^CDeclarationError signal: reason ]
    nested: aBlock [
        | answer |
        (depth := depth + 1) > 200 ifTrue: [self fail: 'it is nested too deeply'].
        answer := aBlock value.
        depth := depth - 1.
        ^answer
    ]

    "Declarations"
    declarationsDo: aBlock [
        "The block is given each function and variable."
        [scanner atEnd] whileFalse: [(scanner skip: #';') ifFalse: [self declarationDo: aBlock]]
    ]
    declarationDo: aBlock [
        | isTypedef base |
        isTypedef := self skipAttributes; skip: #typedef.
        base := self specifiers.
        [scanner atEnd or: [scanner skip: #';']] whileFalse: [| declaration |
            declaration := self declaratorOn: base.
            declaration name ifNil: [scanner expected: 'a name'].
            (scanner peek == #'{' and: [declaration type isFunctionType]) ifTrue: [^scanner skipBrackets].
            isTypedef ifTrue: [self typedef: declaration] ifFalse: [self complete: declaration do: aBlock].
            (scanner atEnd or: [scanner peek == #';' or: [scanner skip: #',']]) ifFalse: [scanner expected: ''';''']]
    ]
    skip: token [ ^scanner skip: token ]
    typedef: declaration [
        "One whose attributes make it some other type is opaque."
        declaration type nameIfAnonymous: declaration name asString.
        scope typeNamed: declaration name put: (self attributes isEmpty
            ifTrue: [declaration qualifiedType]
            ifFalse: [CStructType named: declaration name asString union: false])
    ]
    complete: declaration do: aBlock [
        (scanner skip: #'__asm__') ifTrue: [
            declaration symbol: self primary.
            declaration symbol isString ifFalse: [self fail: 'a symbol''s name must be a string']].
        self attributes.
        (scanner skip: #=) ifFalse: [^aBlock value: declaration].
        scope constantNamed: declaration name put: (self cast: self expression to: declaration type)
    ]

    "Specifiers"
    typeWords [ ^#(void bool char short int long float double signed unsigned _Complex) ]
    isAtType [ ^self startsType: scanner peek ]
    startsType: token [
        ^(self typeWords identityIncludes: token)
            or: [(#(const struct union enum typeof) identityIncludes: token) or: [(scope typeNamed: token) notNil]]
    ]
    specifiers [
        | words named isConst |
        words := OrderedCollection new.
        isConst := false.
        [isConst := self qualifiers | isConst.
         named isNil and: [(self typeWords identityIncludes: scanner peek) or: [words isEmpty or: [self isAtComplexAfter: words]]]]
            whileTrue: [
                (words notEmpty or: [self typeWords identityIncludes: scanner peek])
                    ifTrue: [words add: scanner next]
                    ifFalse: [named := self nested: [self namedType]]].
        named ifNil: [named := self basicTypeFor: words].
        ^isConst ifTrue: [named asConst] ifFalse: [named]
    ]
    isAtComplexAfter: words [
        ^scanner peek == #'__int128' or: [scanner peek == #complex and: [words includesAny: #(float double)]]
    ]
    qualifiers [
        "Answers whether const is among them."
        | isConst |
        isConst := false.
        [self skipAttributes; skip: #const] whileTrue: [isConst := true].
        ^isConst
    ]
    basicTypeFor: words [
        | rest name |
        (words includes: #'__int128') ifTrue: [^scope typeNamed: #'__int128'].
        rest := words asArray collect: [:each | each == #'_Complex' ifTrue: [#complex] ifFalse: [each]].
        name := ' ' join: (#(signed unsigned short long char int float double complex void bool)
            flatCollect: [:word | rest select: [:each | each == word]]).
        ('^(signed|unsigned)? ?(short|long|long long)? ?(int)?$' asRegex firstMatchIn: name) ifNotNil: [:match |
            ^scope integerOfSize: ((match at: 2) ifNil: [4] ifNotNil: [:length | length = 'short' ifTrue: [2] ifFalse: [8]])
                signed: (match at: 1) ~= 'unsigned'].
        ^(scope typeNamed: name asSymbol) ifNil: [self fail: (' ' join: words) , ' is not a type']
    ]
    namedType [
        (scanner skip: #struct) ifTrue: [^self struct: 'struct'].
        (scanner skip: #union) ifTrue: [^self struct: 'union'].
        (scanner skip: #enum) ifTrue: [^self enum].
        (scanner skip: #typeof) ifTrue: [^self parenthesizedType].
        scanner isAtName ifFalse: [scanner expected: 'a type'].
        (scope typeNamed: scanner peek) ifNil: [self fail: scanner peek , ' is not a type that has been declared'].
        ^scope typeNamed: scanner next
    ]
    typeName [ ^(self declaratorOn: self specifiers) type ]
    parenthesizedType [
        | type |
        scanner expect: #'('.
        type := self typeName.
        scanner expect: #')'.
        ^type
    ]

    "Structs and enums"
    struct: keyword [
        | attributes tag type members |
        attributes := self attributes.
        tag := scanner isAtName ifTrue: [scanner next].
        type := self structFor: keyword tag: tag.
        (scanner skip: #'{') ifFalse: [^tag ifNil: [scanner expected: '''{'''] ifNotNil: [type]].
        members := OrderedCollection new.
        [scanner skip: #'}'] whileFalse: [(scanner skip: #';') ifFalse: [self addMembersTo: members]].
        attributes addAll: self attributes.
        (attributes includesKey: #packed) ifTrue: [members do: [:each | each bePacked]].
        (members notEmpty and: [members allButLast anySatisfy: [:each | each isFlexible]])
            ifTrue: [self fail: 'only the last field can be an array of no size'].
        type isComplete ifTrue: [self fail: type printString , ' is defined within itself'].
        ^type complete: members alignment: (self alignmentIn: attributes)
    ]
    structFor: keyword tag: tagOrNil [
        "Pointers to one that was opaque see its fields. One that is defined again is a new type."
        | known made |
        known := scope tagNamed: tagOrNil.
        (known notNil and: [known isStructType and: [known isUnion = (keyword = 'union')]])
            ifTrue: [(known isComplete and: [scanner peek == #'{']) ifFalse: [^known]].
        made := CStructType named: keyword , ' ' , (tagOrNil ifNil: ['{...}']) union: keyword = 'union'.
        ^tagOrNil ifNil: [made] ifNotNil: [scope tagNamed: tagOrNil put: made]
    ]
    addMembersTo: members [
        | base |
        base := self specifiers.
        (scanner skip: #';') ifTrue: [
            (base unqualified printString endsWith: '}') & base unqualified isStructType
                ifTrue: [members add: (CField named: nil type: base unqualified)].
            ^self].
        [members add: (self memberFor: (self declaratorOn: base)). scanner skip: #','] whileTrue.
        scanner expect: #';'
    ]
    memberFor: declaration [
        | member attributes |
        member := (scanner skip: #':')
            ifTrue: [self bitFieldFor: declaration width: self integer value]
            ifFalse: [CField named: (declaration name ifNil: [scanner expected: 'a field''s name']) type: declaration type].
        member isFlexible ifTrue: [member type element size] ifFalse: [member type size].
        attributes := self attributes.
        (attributes includesKey: #packed) ifTrue: [member bePacked].
        ^member alignTo: (self alignmentIn: attributes)
    ]
    bitFieldFor: declaration width: width [
        | type |
        type := declaration type.
        ((type isIntegerType or: [type isKindOf: CBooleanType])
            and: [width between: declaration name notNil asBit and: 8 * type size])
                ifFalse: [self fail: 'there is no bit-field of ' , width printString , ' bits of ' , type printString].
        ^CBitField named: declaration name type: type width: width
    ]
    enum [
        | tag constants value type |
        tag := (self skipAttributes; isAtName) ifTrue: [scanner next].
        (scanner skip: #'{') ifFalse: [
            type := scope tagNamed: (tag ifNil: [scanner expected: '''{''']).
            ^(type isKindOf: CEnumType) ifTrue: [type] ifFalse: [self fail: 'enum ' , tag , ' has not been declared']].
        constants := OrderedDictionary new.
        value := -1.
        [| name |
            name := scanner isAtName ifTrue: [scanner next] ifFalse: [scanner expected: 'a name'].
            value := (self skipAttributes; skip: #=) ifTrue: [self integer value] ifFalse: [value + 1].
            scope constantNamed: name put: (CConstant value: value sizes: #(4 8) signs: #(true false)).
            constants at: name put: value.
            (scanner skip: #',') and: [scanner peek ~~ #'}']] whileTrue.
        scanner expect: #'}'.
        type := CEnumType tag: tag constants: constants.
        ^tag ifNil: [type] ifNotNil: [scope tagNamed: tag put: type]
    ]
    isAtName [ ^scanner isAtName ]

    "Declarators"
    declaratorOn: base [ ^self declaratorOn: base decays: false ]
    declaratorOn: base decays: decays [
        "What follows a declarator in parentheses applies before what is in them, so that is read first."
        | type inside end declaration |
        type := base.
        [scanner skip: #*] whileTrue: [type := self qualifiers ifTrue: [type pointer asConst] ifFalse: [type pointer]].
        self isAtInnerDeclarator ifFalse: [
            ^CDeclaration named: (self isAtDeclaredName ifTrue: [scanner next]) type: (self suffixesOn: type decays: decays)].
        inside := scanner position + 1.
        scanner skipBrackets.
        type := self suffixesOn: type decays: false.
        end := scanner position.
        scanner position: inside.
        declaration := self nested: [self skipAttributes; declaratorOn: type decays: decays].
        scanner expect: #')'; position: end.
        ^declaration
    ]
    isAtDeclaredName [ ^scanner isAtName and: [self isAtAttribute not and: [(self typeWords identityIncludes: scanner peek) not]] ]
    isAtInnerDeclarator [
        "As opposed to a list of parameters, even one that starts with a type that has not been declared."
        | second |
        scanner peek == #'(' ifFalse: [^false].
        second := scanner peek: 1.
        (#(* #'(' __attribute__) identityIncludes: second) ifTrue: [^true].
        ^second isSymbol and: [(CScanner isName: second) and: [(self startsType: second) not
            and: [#(#')' #'(' #'[') identityIncludes: (scanner peek: 2)]]]
    ]
    suffixesOn: type decays: decays [
        | count |
        scanner peek == #'(' ifTrue: [^self nested: [self functionAnswering: type]].
        (scanner peek == #'[' and: [self isAtAttribute not]) ifFalse: [^type].
        "The manual writes all sorts in a parameter's brackets, as in void dest[restrict .n]."
        decays ifTrue: [scanner skipBrackets. ^(self suffixesOn: type decays: false) pointer].
        scanner next.
        count := scanner peek == #']' ifFalse: [self integer value].
        (count notNil and: [count < 0]) ifTrue: [self fail: 'an array cannot have a negative size'].
        scanner expect: #']'.
        ^(self nested: [self suffixesOn: type decays: false]) arrayOf: count
    ]
    functionAnswering: result [
        | parameters isVariadic |
        (result unqualified isArrayType or: [result unqualified isFunctionType])
            ifTrue: [self fail: 'a function cannot answer an array or a function'].
        parameters := OrderedCollection new.
        scanner next.
        [(isVariadic := scanner skip: #'...') or: [scanner peek == #')']] whileFalse: [
            parameters add: (self declaratorOn: self specifiers decays: true) qualifiedType asParameter.
            self skipAttributes.
            "Before a semicolon, they only announce later ones."
            (scanner skip: #';')
                ifTrue: [parameters removeAll]
                ifFalse: [scanner peek == #')' ifFalse: [(scanner skip: #',') ifFalse: [scanner expected: ''','' or '')''']]]].
        scanner expect: #')'.
        (parameters size = 1 and: [parameters first isVoid]) ifTrue: [parameters removeAll].
        (parameters anySatisfy: [:each | each isVoid]) ifTrue: [self fail: 'a parameter cannot be void'].
        ^CFunctionType result: result unqualified parameters: parameters asArray variadic: isVariadic
    ]

    "Attributes"
    isAtAttribute [ ^scanner peek == #'__attribute__' or: [scanner peek == #'[' and: [(scanner peek: 1) == #'[']] ]
    attributes [
        "Those that change a layout or a call, each with its argument if that is an alignment. All others are skipped."
        | found |
        found := SmallDictionary new.
        [self isAtAttribute] whileTrue: [| start end |
            start := (scanner skip: #'__attribute__'; position).
            end := scanner skipBrackets; position.
            scanner position: start.
            [scanner position < end] whileTrue: [self noteAttribute: scanner next in: found].
            scanner position: end].
        ^found
    ]
    noteAttribute: token in: found [
        | word |
        token isSymbol ifFalse: [^self].
        word := (token copyWithout: $_) asSymbol.
        (#(packed mode vectorsize transparentunion) includes: word) ifTrue: [found at: word put: nil].
        word == #msabi ifTrue: [self fail: 'only the platform''s own calling convention is supported'].
        word == #aligned ifTrue: [found at: word put: (scanner peek == #'(' ifTrue: [self integer value] ifFalse: [16])]
    ]
    alignmentIn: attributes [
        | bytes |
        bytes := attributes at: #aligned ifAbsent: [1].
        (#(1 2 4 8 16) includes: bytes) ifFalse: [self fail: 'an alignment must be 1, 2, 4, 8 or 16'].
        (attributes includesKey: #mode) | (attributes includesKey: #vectorsize) ifTrue: [self fail: 'that attribute is not supported'].
        ^bytes
    ]
    skipAttributes [ self attributes isEmpty ifFalse: [self fail: 'that attribute is not supported in this place'] ]
]
