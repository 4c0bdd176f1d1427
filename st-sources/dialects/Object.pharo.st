"What Pharo, Squeak and Cuis expect of every object."

ProtoObject extend [
    ifNotNilDo: valueBlock [ ^self ifNotNil: valueBlock ]
    ifNil: nilBlock ifNotNilDo: valueBlock [ ^self ifNil: nilBlock ifNotNil: valueBlock ]
    ifNotNilDo: valueBlock ifNil: nilBlock [ ^self ifNil: nilBlock ifNotNil: valueBlock ]
]

Object extend [
    isClosure [ ^self isBlock ]
    isMorph [ ^false ]
    isText [ ^false ]
    isSelfEvaluating [ ^self isLiteral ]
    shouldBePrintedAsLiteral [ ^self isLiteral ]
    fullPrintString [ ^self printString ]
    trace [ self display ]
    traceCr [ self displayNl ]
    traceCr: anObject [ anObject displayNl ]
    crTrace [ self crTrace: self ]
    crTrace: anObject [ stdout crShow: anObject ]
    logCr [ self displayNl ]
    logCr: anObject [ anObject displayNl ]
    inform: text [ text displayNl ]
    deprecated: explanation [ ]
    deprecated: explanation on: date in: version [ ]
    deprecated: explanation on: date in: version transformWith: rule [ ]
    deprecated: explanation transformWith: rule [ ]
    flag: aSymbol [ ]
]

MessageSend extend [
    valueWithEnoughArguments: values [
        "Those, and then my own."
        ^self valueWithArguments: ((1 to: selector numArgs)
            collect: [:index | values at: index ifAbsent: [arguments at: index ifAbsent: [nil]]])
    ]
]
