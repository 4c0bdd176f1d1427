Object subclass: Checker [
    | program survey scope found missingClasses giveUp |
    <comment: 'I find the likely mistakes in one file of a program. What is certain to fail when it runs is an error.
What the program could yet make good, by a proxy or by loading a file that I cannot name, is at most a warning.'>

    "Of reports on one file, as for the compiler's syntax errors."
    Limit := 1000.

    Checker class >> check: aSourceSurvey in: aProgramOutline [
        "Answers Diagnostics, in the order of the text."
        ^self new check: aSourceSurvey in: aProgramOutline
    ]

    "Private"
    check: aSourceSurvey in: aProgramOutline [
        survey := aSourceSurvey.
        program := aProgramOutline.
        found := survey problems copy.
        missingClasses := IdentitySet new.
        self checkAll.
        ^found asArray sort: [:a :b | a start <= b start]
    ]
    checkAll [
        giveUp := [:at |
            ^found add: (Diagnostic kind: #error at: at text: 'too many mistakes; the rest is not checked')].
        survey parts do: [:each | self checkPart: each].
        survey declarations requires do: [:each | self checkRequired: each]
    ]
    checkPart: part [
        scope := CodeScope of: part in: program.
        part owner ifNotNil: [:mention | self checkClassName: mention].
        part superclassMention ifNotNil: [:mention | mention name == #nil ifFalse: [self checkClassName: mention]].
        (program replacedBy: part) ifNotNil: [:earlier | self check: part replacing: earlier].
        part mentionsDo: [:each | | role |
            role := each role.
            role == #send ifTrue: [self checkSend: each].
            role == #variable ifTrue: [self checkVariable: each].
            (role == #trait or: [role == #pool]) ifTrue: [self checkClassName: each]]
    ]
    checkRequired: path [
        (RequiredFiles locate: path literalText from: survey name) exists
            ifFalse: [found add: (Diagnostic kind: #error at: path text: 'there is no file ' , path literalText)]
    ]

    "Names"
    checkClassName: mention [
        (mention name isEmpty or: [(program globalNamed: mention name in: scope part namespace) notNil])
            ifTrue: [^self].
        (missingClasses addNewElement: mention name) ifFalse: [^self].
        self report: 'there is no class named ' , mention name at: mention
            suggesting: (program globalNearest: mention name) ifCertain: program isPartial not
    ]
    checkVariable: mention [
        | name isCertain |
        name := mention name.
        ((scope meaningOf: name) notNil or: [scope hasStandInFor: name]) ifTrue: [^self].
        isCertain := (scope mayDefine: name) not
            and: [program isPartial not or: [scope part isMethod & mention isCapitalized not]].
        (isCertain ifTrue: [self explainUndefined: name]) ifNotNil: [:why |
            ^self error: name , ' is not defined; ' , why at: mention].
        self report: name , ' is not defined' at: mention suggesting: (self nameNearest: mention) ifCertain: isCertain
    ]
    nameNearest: mention [
        ^(Spelling among: (scope nearNamesAt: mention start))
            nearest: mention name orElse: (program globalNearest: mention name)
    ]
    explainUndefined: name [
        (scope owner notNil and: [scope owner instanceSide visibleVariables includesKey: name])
            ifTrue: [^'a class method does not see instance variables'].
        ^(program scriptVariableNamed: name) ifNotNil: [
            'methods see only the top-level variables that start with a capital']
    ]

    "Messages"
    checkSend: send [
        | class |
        class := (scope classOf: send receiver) ifNil: [^self checkImplemented: send].
        (self does: class understand: send) ifTrue: [^self].
        (program compiles: send name) ifTrue: [^self].
        (class isOpen or: [class answersAnything or: [self mayBeUnknownSubclass: class receiving: send]])
            ifTrue: [^self checkImplemented: send ifCertain: false].
        self report: (self describe: class receiving: send) , ' does not understand ' , send name printString
            at: send suggesting: (class selectorNearest: send name) ifCertain: program isFullyKnown
    ]
    does: class understand: send [
        | selector |
        selector := send name.
        send receiver role == #super ifTrue: [^(class lookUpInherited: selector) notNil].
        (class lookUp: selector) ifNotNil: [^true].
        (scope mayBeOfSubclass: send receiver)
            ifTrue: [^class anyDescendant: [:each | (each lookUp: selector) notNil]].
        "The files may be separate scripts, of which only one has a class of its own by a library class's name."
        ^(class isDefinedIn: survey) not and: [(program shadowedBy: class instanceSide) in: [:hidden |
            hidden notNil and: [((class isMeta ifTrue: [hidden classSide] ifFalse: [hidden]) lookUp: selector) notNil]]]
    ]
    mayBeUnknownSubclass: class receiving: send [
        ^send receiver role ~~ #super and: [(scope mayBeOfSubclass: send receiver)
            and: [class anyDescendant: [:each | each handlesUnknownMessages or: [each isOpen]]]]
    ]
    describe: class receiving: send [
        send receiver role == #super ifTrue: [^'the superclass of ' , class printString].
        ^class name == #UndefinedObject ifTrue: ['nil'] ifFalse: [class printString]
    ]
    checkImplemented: send [
        | receiver isOfMissingClass |
        (program implements: send name) ifTrue: [^self].
        receiver := send receiver.
        (receiver role == #variable and: [(scope meaningOf: receiver name) isNil]) ifTrue: [^self].
        isOfMissingClass := (#(self super) includes: receiver role) and: [scope part owner notNil & scope owner isNil].
        self checkImplemented: send ifCertain: program isFullyKnown & (program hasProxies | isOfMissingClass) not
    ]
    checkImplemented: send ifCertain: isCertain [
        ((program implements: send name) or: [self isToProxy: send]) ifTrue: [^self].
        self report: 'nothing implements ' , send name printString at: send
            suggesting: (program selectorNearest: send name) ifCertain: isCertain
    ]
    isToProxy: send [
        ^program hasProxies and: [send receiver role ~~ #self
            and: [(scope likelyClassOf: send receiver) ifNil: [false] ifNotNil: #answersAnything]]
    ]

    "Methods"
    check: method replacing: earlier [
        | other |
        (self mayReplace: earlier by: method) ifTrue: [^self].
        other := earlier survey locationOf: earlier start.
        self error: method printString , ' is defined twice; the other is at ' , other at: method pattern
    ]
    mayReplace: earlier by: method [
        "A script may change a method as it goes, separate scripts may each have it, and one package may
        override another. What is one class here may be two in another Smalltalk."
        earlier owner name withoutNamespace == method owner name withoutNamespace ifFalse: [^true].
        earlier survey == survey ifTrue: [
            ^survey form == #brackets
                and: [survey parts anySatisfy: [:each |
                    each isStatement and: [each start between: earlier start and: method start]]]].
        (self packageOf: survey) = (self packageOf: earlier survey) ifFalse: [^true].
        ^(scope owner isDefinedIn: survey)
            ifTrue: [scope owner isDefinedIn: earlier survey]
            ifFalse: [(scope owner isDefinedIn: earlier survey) not and: [survey isScript & earlier survey isScript]]
    ]
    packageOf: aSourceSurvey [
        aSourceSurvey form == #tonel ifTrue: [^aSourceSurvey name asFileReference parent].
        aSourceSurvey form == #fileTree ifTrue: [^aSourceSurvey name asFileReference parent parent parent].
        ^(aSourceSurvey name endsWith: '.pck.st') ifTrue: [aSourceSurvey name]
    ]

    "Reporting"
    error: text at: mention [ self report: text at: mention suggesting: nil ifCertain: true ]
    report: text at: mention suggesting: nameOrNil ifCertain: isCertain [
        (isCertain or: [nameOrNil notNil and: [self is: mention likelySlipFor: nameOrNil]]) ifFalse: [^self].
        ((survey isDamagedAt: mention start) or: [Precaution covers: mention in: scope part nearName: nameOrNil])
            ifTrue: [^self].
        found add: (Diagnostic kind: (isCertain ifTrue: [#error] ifFalse: [#warning]) at: mention
            text: text , (self hintFor: mention meaning: nameOrNil)).
        found size >= Limit ifTrue: [giveUp value: mention]
    ]
    is: mention likelySlipFor: name [
        "Among short names one is always near, so that one must be in use close by."
        ^(mention name size >= 5 or: [survey mentions: name]) and: [program isOnlyUse: mention]
    ]
    hintFor: mention meaning: nameOrNil [
        (mention role == #send and: [mention beginsLine and: [self couldStartStatement: mention]])
            ifTrue: [^'; is a period missing before it?'].
        nameOrNil ifNil: [^''].
        ^'; did you mean ' , (mention role == #send ifTrue: [nameOrNil printString] ifFalse: [nameOrNil]) , '?'
    ]
    couldStartStatement: send [
        ^send name == #^
            or: [((scope nearNamesAt: send start) includes: send name) or: [(scope meaningOf: send name) notNil]]
    ]
]
