"What Pharo, Squeak and Cuis expect of every object."

ProtoObject extend [
    ifNotNilDo: valueBlock [ ^self ifNotNil: valueBlock ]
    ifNil: nilBlock ifNotNilDo: valueBlock [ ^self ifNil: nilBlock ifNotNil: valueBlock ]
    ifNotNilDo: valueBlock ifNil: nilBlock [ ^self ifNil: nilBlock ifNotNil: valueBlock ]
    basicIdentityHash [ <primitive: 'identityHash'> ]
    isNotNil [ <primitive: 'notNil'> ]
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
    backwardCompatible: explanation on: date in: version [ ]
    isColor [ ^false ]
    isVariableBinding [ ^false ]
    enclosedElement [ ]
    clone [ ^self shallowCopy ]
    copyFrom: other [
        "Takes the values of the variables that we both have."
        self class allInstVarNames do: [:each |
            (other class allInstVarNames includes: each)
                ifTrue: [self instVarNamed: each put: (other instVarNamed: each)]]
    ]
    asValueHolder [ ^ValueHolder new value: self; yourself ]
    readSlotNamed: name [ ^self instVarNamed: name ]
    writeSlotNamed: name value: anObject [ ^self instVarNamed: name put: anObject ]
    withArgs: arguments executeMethod: aMethod [ ^aMethod valueWithReceiver: self arguments: arguments ]
    displayStringOn: aStream [ self displayOn: aStream ]
    identityPrintString [ ^self printString , ' (' , self identityHash printString , ')' ]
    errorImproperStore [ ^InvalidArgument signal: self class nameWithArticle , ' cannot hold that' ]
    errorNonIntegerIndex [ ^InvalidArgument signal: 'An index must be an Integer' ]
    literalEqual: other [ ^self class == other class and: [self = other] ]
    caseOf: cases [ ^self caseOf: cases otherwise: [self caseError] ]
    caseError [ "What caseOf: sends when no case matches." ^self error: 'No case matches ' , self shortPrintString ]
    caseOf: cases otherwise: aBlock [
        "Each case is an Association of two blocks."
        ^(cases detect: [:each | each key value = self] ifNone: [^aBlock cull: self]) value value
    ]
    shouldBeImplemented [ ^ShouldBeImplemented signal: self sendersSelector , ' is not implemented yet' ]
]

MessageSend extend [
    valueWithEnoughArguments: values [
        "My own, then as many of those as are needed, then nil."
        ^self valueWithArguments: (arguments asArray , values forceTo: self numArgs paddingWith: nil)
    ]
    valueWithPossibleArgs: values [ ^self valueWithEnoughArguments: values ]
    cull: a cull: b [ ^self valueWithEnoughArguments: {a. b} ]
]

UndefinedObject extend [
    subclass: name [ ^(ClassDefinition named: name under: nil) define ]
]

BlockClosure extend [
    onErrorDo: handler [ ^self on: Error do: handler ]
    millisecondsToRun [ ^Time millisecondsToRun: self ]
    valueUninterruptably [ ^self valueUninterruptibly ]
    argumentNames [
        ^(((self sourceCode copyUpTo: $|) allRegexMatches: ':\s*\K\w+') first: self numArgs) asArray collect: #asSymbol
    ]
    valueWithEnoughArguments: arguments [ ^self valueWithPossibleArgs: arguments ]
    valueWithPossibleArgument: a [ ^self valueWithPossibleArgs: {a} ]
    argumentCount [ <primitive: 'blockArity'> ]
    ifError: handler [ ^self on: Error do: handler ]
]

Message extend [
    sentTo: receiver [ ^self sendTo: receiver ]
    sends: aSymbol [ ^selector == aSymbol ]
    hasArguments [ ^arguments notEmpty ]
]

Announcer extend [
    weak [ "Subscribers are held strongly all the same." ]
    on: kind do: aBlock [ ^self when: kind do: aBlock ]
    on: kind send: selector to: receiver [ ^self when: kind send: selector to: receiver ]
]

Semaphore extend [
    wait: aDuration [ "Answers whether the time ran out." ^self waitTimeoutMilliseconds: aDuration asMilliSeconds ]
    wait: aDuration onCompletion: aBlock onTimeout: timeoutBlock [
        ^(self wait: aDuration) ifTrue: [timeoutBlock value] ifFalse: [aBlock value]
    ]
    waitTimeoutMSecs: milliseconds [ ^self waitTimeoutMilliseconds: milliseconds ]
]

ProcessLocalVariable class extend [
    resetSoleInstance [ soleInstance := nil ]
]
