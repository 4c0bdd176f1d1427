Object subclass: SourcePart [
    | survey kind start end first last owner superclass isClassSide name namespace comment |
    <comment: 'I am a stretch of a SourceSurvey: a #class, an #extension, a #method, the #initializer of a class
variable, a top-level #statement, or a #declaration of top-level variables.'>

    setSurvey: aSourceSurvey kind: aSymbol from: startPosition to: endPosition first: firstNumber last: lastNumber [
        survey := aSourceSurvey.
        kind := aSymbol.
        start := startPosition.
        end := endPosition.
        first := firstNumber.
        last := lastNumber
    ]
    setOwner: ownerNumber superclass: superclassNumber classSide: aBoolean name: aSymbol in: path comment: text [
        owner := ownerNumber.
        superclass := superclassNumber.
        isClassSide := aBoolean.
        name := aSymbol.
        namespace := path.
        comment := text
    ]

    survey [ ^survey ]
    kind [ ^kind ]
    start [ ^start ]
    end [ ^end ]
    text [ ^survey textFrom: start to: end ]
    name [ "A method's selector, or the full name of a class." ^name ]
    namespace [ "The name of the one that I stand in, or nil." ^namespace ]
    owner [ "The mention of my class, or nil." ^survey mentionNumber: owner ]
    superclassMention [ ^survey mentionNumber: superclass ]
    isClassSide [ ^isClassSide ]
    isMethod [ ^kind == #method ]
    isStatement [ ^kind == #statement ]
    isHead [ ^kind == #class or: [kind == #extension] ]
    comment [ "Of a class." ^comment ]
    pattern [ "The mention of a method's first keyword." ^survey mentionNumber: first ]
    ownerName [ ^self owner name , (isClassSide ifTrue: [' class'] ifFalse: ['']) ]
    printOn: aStream [ self isMethod ifTrue: [aStream << self ownerName << '>>' << name] ifFalse: [aStream << kind] ]

    mentionsDo: aBlock [ first to: last do: [:number | aBlock value: (Mention in: survey number: number)] ]
    compareWith: mentionNumber [ ^mentionNumber < first ifTrue: [-1] ifFalse: [(mentionNumber > last) asBit] ]
    mentions [ ^(first to: last) collect: [:number | Mention in: survey number: number] ]
    hasPragma: selector [
        survey mentionsOf: #'' do: [:each |
            ((each start between: start and: end) and: [each role == #pragma and: [each text = ('<' , selector , '>')]])
                ifTrue: [^true]].
        ^false
    ]
]
