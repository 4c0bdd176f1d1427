Object subclass: Mention [
    | survey number |
    <comment: 'I am one name, message, literal or comment in a SourceSurvey. Mentions are a syntax tree laid flat: a
message comes after its receiver and before its arguments. compiler/survey.h lists the roles.'>

    Mention class >> in: aSourceSurvey number: anInteger [ ^self basicNew setSurvey: aSourceSurvey number: anInteger ]

    setSurvey: aSourceSurvey number: anInteger [
        survey := aSourceSurvey.
        number := anInteger
    ]

    survey [ ^survey ]
    number [ ^number ]
    role [ ^survey nameNumber: (survey field: 1 of: number) ]
    name [ "For a literal other than a Symbol, that of its class." ^survey nameNumber: (survey field: 2 of: number) ]
    start [ ^survey field: 3 of: number ]
    end [ ^survey field: 4 of: number ]
    text [ ^survey textFrom: self start to: self end ]
    part [ ^(survey partHolding: number) ifNil: [survey partAt: self start] ]
    = other [ ^self class == other class and: [survey == other survey and: [number = other number]] ]
    hash [ ^number ]
    printOn: aStream [ aStream nextPutAll: self text; nextPutAll: ' at '; nextPutAll: (survey locationOf: self start) ]

    isSelector [ ^#(send keyword pattern symbol) includes: self role ]
    isLocal [ ^#(local parameter temporary) includes: self role ]
    isName [
        "Of a class, or of a variable that is not local."
        ^#(variable class field classField shared pool trait script) includes: self role
    ]
    isLiteral [ ^#(constant number string symbol literal) includes: self role ]
    isString [ ^self role == #string and: [self name == #String] ]
    isCapitalized [ ^self name notEmpty and: [self name first isUppercase] ]
    beginsLine [ ^(survey textBefore: self start) allSatisfy: #isSeparator ]

    receiver [ "Of a send." ^survey mentionNumber: self link ]
    send [ "That I am a keyword of." ^self role == #keyword ifTrue: [survey mentionNumber: self link] ifFalse: [self] ]
    declaration [
        "Of a local variable."
        ^self role == #local ifTrue: [survey mentionNumber: self link] ifFalse: [self]
    ]
    isInScopeAt: position [ "Of a parameter or a temporary." ^position between: self start and: self link ]
    value [
        "What a variable is assigned, or what follows a keyword or a binary selector. Or nil."
        ^survey mentionNumber: (survey field: 6 of: number)
    ]
    last [ "The number of the last mention in my value, or else my own." ^(survey field: 7 of: number) max: number ]
    valueMentions [ ^(number + 1 to: self last) collect: [:each | Mention in: survey number: each] ]
    keywords [
        "Of a send: me, and a mention for each later keyword."
        | each |
        each := self.
        ^(1 to: (self name numArgs max: 1)) collect: [:index |
            index > 1 ifTrue: [each := survey mentionNumber: each last + 1].
            each]
    ]
    literalText [
        "Of a String or a Symbol, or else nil."
        self role == #symbol ifTrue: [^self name].
        ^self isString ifTrue: [(survey textFrom: self start + 1 to: self end - 1) copyReplaceAll: '''''' with: '''']
    ]

    "Private"
    link [ ^survey field: 5 of: number ]
]
