TestCase subclass: ProtocolTest [
    <comment: 'Other dialects'' names answer what their callers expect.'>

    check: cases [
        "Pairs of a block and its value."
        cases pairsDo: [:block :expected |
            self assert: block value = expected description: [block printString , ' is ' , block value printString]]
    ]

    testCollections [
        self check: {
            [#(1 2 3) takeFirst: 5]. #(1 2 3).
            [#(3 9 4) indexOfMax]. 2.
            [#(1 2) with: #(3 4) with: #(5 6) collect: [:a :b :c | a + b + c]]. #(9 12).
            [#(4 3 2 1) copy mergeSortFrom: 2 to: 4 by: [:a :b | a <= b]]. #(4 1 2 3).
            [0 to: 1 count: 3]. {0. 1 / 2. 1}.
            [#[255 254] shortAt: 1 bigEndian: true]. -2.
            [(KeyedTree new atPath: #(a b) put: 1; yourself) copy in: [:it | {it atPath: #(a b). it allKeys asArray}]].
                #(1 #(a b))}
    ]
    testACacheDropsWhatWasUsedLongestAgo [
        | cache |
        cache := LRUCache new maximumWeight: 2; factory: [:key | key * 2].
        self assert: (#(1 2 1 3) collect: [:each | cache at: each]) equals: #(2 4 2 6).
        self assert: {cache keys. cache hits. cache misses} equals: #(#(1 3) 1 3)
    ]
    testText [
        self check: {
            [String cr]. String streamContents: [:out | out cr].
            [{'a' , String lf}
                collect: [:it | {it withSqueakLineEndings asByteArray. it withInternetLineEndings asByteArray}]].
                #((#[97 13] #[97 13 10])).
            ['item12' stemAndNumericSuffix]. #('item' 12).
            ['a ab a' copyReplaceTokens: 'a' with: '$1']. '$1 ab $1'.
            [Array streamContents: [:out |
                'ab' , String crlf , 'c' lineIndicesDo: [:a :b :c | out nextPut: {a. b. c}]]].
                #((1 2 4) (5 5 5)).
            ['b+' asRegex matchingRangesIn: ('abcb' readStream skip: 2)]. OrderedCollection with: (4 to: 4).
            [('ab' asText allBold , 'c' copyFrom: 2 to: 3) runs asArray]. {{TextEmphasis bold}. #()}.
            ['ab' asText reversed asString]. 'ba'.
            [{(Color fromString: '#FF0000') name. (Color r: 0 g: 0.2 b: 1) asHexString}]. #(red '0033FF')}
    ]
    testNumbersAndTime [
        self check: {
            [{2 ^ 3. -7 mod: -2. -7 div: -2}]. #(8 1 4).
            [{1.0 basicAt: 1. 1.0 basicAt: 2}]. #(16r3FF00000 0).
            [#(1.5 100 0.126) collect: [:each | String streamContents: [:out | each printOn: out maxDecimalPlaces: 2]]].
                #('1.5' '100' '0.13').
            [(NumberParser on: '16rFF rest') nextNumber]. 255.
            [DateAndTime readTimezoneOffsetFrom: '-01:30' readStream]. -90 minutes.
            [1234567 microSeconds in: [:it | {it wholeMilliseconds. it wholeMicroseconds}]]. #(234 567)}
    ]
    testReflection [
        self check: {
            [Compiler new receiver: 3 @ 4; bindings: {#z -> 2}; evaluate: '| t | t := x. t * z "six"']. 6.
            [Object compilerClass new source: '3 +'; failBlock: [#failed]; evaluate]. #failed.
            [(Array allSelectorsBelow: Object) includesAll: #(isArray collect:)]. true.
            [(Array allSelectorsBelow: Object) includes: #printNl]. false.
            [{(Object >> #at:put:) argumentNames. (Object >> #=) argumentNames. [:a :b | a] argumentNames}].
                #((index anObject) (other) (a b)).
            [[#() max] on: SystemExceptions.EmptyCollection, SystemExceptions.NotFound do: [#empty]]. #empty}
    ]
    testEncodersAgreeWithTheirStreams [
        #('UTF-8' 'aé€😀' 'utf16' 'aé€😀' 'iso-8859-15' 'aé€') pairsDo: [:name :text | | bytes |
            bytes := ByteArray
                streamContents: [:out | (ZnCharacterWriteStream on: out encoding: name) nextPutAll: text].
            self assert: bytes equals: (name asZnCharacterEncoder encodeString: text).
            self assert: (ZnCharacterReadStream on: bytes readStream encoding: name) upToEnd equals: text].
        self should: [ZnUTF8Encoder new nextFromStream: #[195] readStream] raise: ZnInvalidUTF8.
        self should: [ZnUTF8Encoder new nextFromStream: #[128 65] readStream] raise: ZnInvalidUTF8.
        ZnCharacterEncoder knownEncodingIdentifiers
            do: [:each | self assert: (each asZnCharacterEncoder in: [:it | it decodeBytes: (it encodeString: 'a')])
                equals: 'a']
    ]
]
