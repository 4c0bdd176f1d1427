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
    testAnEmptyMatchHidesNoLongerOne [
        self assert: ('ab cd' allRegexMatches: '^|\w+') asArray equals: #('' 'ab' 'cd').
        self assert: ('abc' copyWithRegex: 'x*|b' matchesReplacedWith: '-') equals: '-a---c-'.
        self assert: ('abc' copyWithRegex: '.\K' matchesReplacedWith: '-') equals: 'a-b-c-'
    ]
    testEveryLineEndCounts [
        {String lf. Character cr asString. String crlf} do: [:end | | text |
            text := end join: #('one' '' 'two').
            self assert: (text allRegexMatches: '^.*$') asArray equals: text lines.
            self assert: (text copyWithRegex: '$' matchesReplacedWith: ';') lines equals: #('one;' ';' 'two;').
            self assert: (text copyWithRegex: '^' matchesReplacedWith: '>') lines equals: #('>one' '>' '>two')]
    ]
    testNamedGroups [
        | regex match |
        regex := '(?<year>\d+)-(?<month>\d+)(?<day>-\d+)?' asRegex.
        match := '2026-10' =~ regex.
        self assert: {match at: 'month'. match at: #year. match at: 'day'. match fromAt: 'month'}
            equals: #('10' '2026' nil 6).
        self assert: (regex subexpression: 'year') equals: '2026'.
        self should: [match at: 'hour'] raise: KeyNotFound.
        self assert: (('x' =~ regex) at: 'year') isNil; assert: (('b' =~ '(?J)(?<n>a)|(?<n>b)') at: 'n') equals: 'b'.
        self assert: ('2026-10' replacingAllRegex: regex with: '%(month)/%1%(day)') equals: '10/2026'
    ]
    testAnAnswerDoesNotDependOnEarlierUses [
        | text |
        text := (String new: 22 withAll: $a) , 'b'.
        self assert: ((1 to: 9) collectAsSet: [:each | [text matchesRegex: '(a+)+$'] on: RegexError do: [0]]) size
            equals: 1
    ]
    testDeepBacktrackingAndManyGroups [
        self assert: ((String new: 200000 withAll: $a) matchesRegex: '(a|b)*').
        self assert: ((('a' repeat: 149) , 'b' =~ ('(.)' repeat: 150)) at: 150) equals: 'b'
    ]
]
