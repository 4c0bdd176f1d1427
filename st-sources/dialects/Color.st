Object subclass: Color [
    | red green blue alpha |
    <comment: 'I am a colour as a value, for libraries that read and write them. Each of my parts is from 0 to 1.'>

    Color class [
        r: red g: green b: blue [ ^self r: red g: green b: blue alpha: 1 ]
        r: red g: green b: blue alpha: alpha [ ^self new setRed: red green: green blue: blue; setAlpha: alpha ]
        r: red g: green b: blue range: most [ ^self r: red / most g: green / most b: blue / most ]
        gray: level [ ^self r: level g: level b: level ]
        named: name [
            "Nil if there is none."
            ^self codesByName at: name asLowercase ifPresent: [:code | self fromHexString: code]
        ]
        fromString: text [
            "A name or a code, perhaps after a #."
            ^(self named: (text withoutPrefix: '#')) ifNil: [self fromHexString: text]
        ]
        fromHexString: text [
            | bytes |
            (text matchesRegex: '#?([[:xdigit:]]{2}){3,4}')
                ifFalse: [^InvalidArgument
                    signal: text printString , ' is not a colour of six or eight hexadecimal digits'].
            bytes := (ByteArray readHexFrom: (text withoutPrefix: '#')) asArray / 255.
            ^self r: bytes first g: bytes second b: bytes third alpha: (bytes at: 4 ifAbsent: [1])
        ]

        black [ ^self named: #black ]
        white [ ^self named: #white ]
        gray [ ^self named: #gray ]
        red [ ^self named: #red ]
        green [ ^self named: #green ]
        blue [ ^self named: #blue ]
        cyan [ ^self named: #cyan ]
        magenta [ ^self named: #magenta ]
        yellow [ ^self named: #yellow ]
        orange [ ^self named: #orange ]
        transparent [ ^self named: #transparent ]

        "Private"
        codesByName [
            ^Dictionary newFromPairs: #(black '000000' white 'FFFFFF' gray '808080' red 'FF0000' green '00FF00'
                blue '0000FF' cyan '00FFFF' magenta 'FF00FF' yellow 'FFFF00' orange 'FF9900' transparent '00000000')
        ]
    ]

    setRed: r green: g blue: b [
        red := self clip: r.
        green := self clip: g.
        blue := self clip: b
    ]
    setAlpha: aNumber [ alpha := self clip: aNumber ]

    red [ ^red ]
    green [ ^green ]
    blue [ ^blue ]
    alpha [ ^alpha ]
    alpha: aNumber [ "Answers a copy." ^self copy setAlpha: aNumber ]
    isColor [ ^true ]
    isTranslucent [ ^alpha < 1 ]
    name [ ^self class codesByName keys detect: [:each | (self class named: each) = self] ifNone: [#unnamed] ]
    mixed: share with: aColor [
        "That share of me, and the rest of the other."
        ^(self parts * share + (aColor parts * (1 - share)))
            in: [:it | Color r: it first g: it second b: it third alpha: alpha]
    ]
    lighter [ ^self mixed: 0.97 with: Color white ]
    darker [ ^self mixed: 0.92 with: Color black ]

    = other [ ^self class == other class and: [self parts = other parts] ]
    hash [ ^self parts hash ]
    asHexString [ ^((self parts first: 3) * 255) rounded asByteArray hex asUppercase ]
    printOn: aStream [
        self name == #unnamed ifFalse: [^aStream nextPutAll: 'Color ' , self name].
        aStream nextPutAll: ('(Color r: {1} g: {2} b: {3} alpha: {4})' format: self parts)
    ]

    "Private"
    parts [ ^{red. green. blue. alpha} ]
    clip: aNumber [ ^(aNumber max: 0) asFloat min: 1.0 ]
]
