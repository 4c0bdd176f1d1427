Object subclass: Numerals [
    <comment: 'I write integers in English words, and write and read Roman numerals.'>

    Numerals class [
        wordsFor: anInteger [
            anInteger < 0 ifTrue: [^'negative ' , (self wordsFor: anInteger negated)].
            anInteger < 20 ifTrue: [
                ^(#(zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
                    sixteen seventeen eighteen nineteen) at: anInteger + 1) asString].
            anInteger < 100 ifTrue: [
                ^(#(twenty thirty forty fifty sixty seventy eighty ninety) at: anInteger // 10 - 1)
                    , (self wordsFor: anInteger \\ 10 after: '-')].
            anInteger < 1000 ifTrue: [
                ^(self wordsFor: anInteger // 100) , ' hundred' , (self wordsFor: anInteger \\ 100 after: ' ')].
            ^self wordsForLarge: anInteger
        ]
        wordsFor: rest after: separator [ ^rest = 0 ifTrue: [''] ifFalse: [separator , (self wordsFor: rest)] ]
        wordsForLarge: anInteger [
            | names rank unit |
            names := #(thousand million billion trillion quadrillion quintillion sextillion septillion octillion
                nonillion decillion undecillion duodecillion tredecillion quattuordecillion quindecillion sexdecillion
                septendecillion octodecillion novemdecillion vigintillion).
            rank := anInteger numberOfDigits - 1 // 3.
            rank > names size ifTrue: [^DomainError signal: 'English has no words for numbers from 10^66 on'].
            unit := 1000 raisedTo: rank.
            ^(self wordsFor: anInteger // unit) , ' ' , (names at: rank)
                , (self wordsFor: anInteger \\ unit after: ', ')
        ]

        romanDo: aBlock [
            #(1000 900 500 400 100 90 50 40 10 9 5 4 1) with: #(M CM D CD C XC L XL X IX V IV I) do: aBlock
        ]
        romanFor: anInteger [
            | rest |
            rest := anInteger abs.
            ^String streamContents: [:stream |
                anInteger < 0 ifTrue: [stream nextPut: $-].
                self romanDo: [:worth :numeral |
                    rest // worth timesRepeat: [stream nextPutAll: numeral].
                    rest := rest \\ worth]]
        ]
        valueOfRoman: aString [
            | stream sign sum |
            stream := aString asUppercase readStream.
            sign := (stream peekFor: $-) ifTrue: [-1] ifFalse: [1].
            sum := 0.
            self romanDo: [:worth :numeral | [stream nextMatchAll: numeral] whileTrue: [sum := sum + worth]].
            stream atEnd ifFalse: [^InvalidArgument signal: aString printString , ' is not a Roman numeral'].
            ^sum * sign
        ]
    ]
]
