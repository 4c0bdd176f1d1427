TestCase subclass: RegexTest [
    testMatchingIsOfTheWhole [
        self assert: ('ab' matchesRegex: 'a|ab'); deny: ('abc' matchesRegex: 'ab'); assert: ('' matchesRegex: '').
        self deny: ('a' , String lf matchesRegex: 'a$').
        self assert: ('abc' prefixMatchesRegex: 'ab'); deny: ('abc' prefixMatchesRegex: 'bc')
    ]
    testUnicode [
        self assert: ('ÉΛ' matchesRegexIgnoringCase: 'éλ').
        self assert: ('😀 año 日本' allRangesOfRegexMatches: '\w+') asArray equals: {3 to: 5. 7 to: 8}
    ]
    testGroups [
        | regex match |
        regex := '(\d+)(x)?-(\d+)' asRegex.
        self assert: (regex search: 'on 12-34').
        self assert: ((1 to: regex subexpressionCount) collect: [:each | regex subexpression: each])
            equals: #('12-34' '12' nil '34').
        self assert: {regex subBeginning: 2. regex subEnd: 2} equals: #(3 5).
        match := 'k=v' =~ '(.)=(.)'.
        self assert: match asArray equals: #('k' 'v').
        self deny: ('kv' =~ '=') matched
    ]
    testReplacing [
        self assert: ('a1b22' copyWithRegex: '\d+' matchesReplacedWith: '$0%1') equals: 'a$0%1b$0%1'.
        self assert: ('a1b22' copyWithRegex: '\d+' matchesTranslatedUsing: [:each | each size printString])
            equals: 'a1b2'.
        self assert: ('ab' copyWithRegex: 'x*' matchesReplacedWith: '-') equals: '-a-b-'.
        self assert: ('a=b c=d' replacingAllRegex: '(.)=(.)' with: '%2=%1') equals: 'b=a d=c'.
        self assert: ('a=b c=d' replacingRegex: '(.)=(.)' with: '%2') equals: 'b c=d'
    ]
    testWildcardSearch [
        self assert: ('a.b A.xC' indexOf: 'a.*c' matchCase: false startingAt: 2) equals: (5 to: 8).
        self assert: ('a.b A.xC' indexOf: 'a.#c' matchCase: true startingAt: 1) isNil
    ]
    testSplitting [ self assert: ('a, b,c' splitOn: ',\s*' asRegex) asArray equals: #('a' 'b' 'c') ]
    testEscaping [
        self assert: ('a.(b)' matchesRegex: 'a.(b)' escapeRegex); deny: ('axb' matchesRegex: 'a.(b)' escapeRegex)
    ]
    testSyntaxError [
        self should: ['a(b' asRegex] raise: RegexSyntaxError whoseDescriptionIncludes: 'missing closing parenthesis'
            description: ''
    ]
    testMorePatternsThanTheCacheHolds [
        | first |
        first := 'x+' asRegex.
        1 to: 300 do: [:each | self assert: (each printString matchesRegex: each printString)].
        20 timesRepeat: [self assert: (first matches: 'xx')]
    ]
    testDeepBacktracking [ 10 timesRepeat: [self assert: (('ab' repeat: 5000) matchesRegex: '(a|b)*')] ]
    testScriptingNames [
        self assert: 'a1b22' ~ '\d\d'; deny: 'ab' ~ '\d'.
        self assert: ('a1b22' occurrencesOfRegex: '\d+') equals: 2.
        self assert: ('a1b22' copyReplacingAllRegex: '(\d+)' with: '<%1>') equals: 'a<1>b<22>'.
        self assert: ('a1b22' copyReplacingRegex: '\d+' with: '') equals: 'ab22'
    ]
]
