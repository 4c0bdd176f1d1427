"How Pharo, Squeak and Cuis ask about classes, methods and the system."

Behavior extend [
    slotNames [ ^instVarNames ]
    addInstVarNamed: name [ self addInstVarName: name ]
    removeInstVarNamed: name [ self removeInstVarName: name ]
    methodDict [ ^self methodDictionary ]
    compileSilently: source [ ^self compile: source ]
    compileSilently: source classified: category [ ^self compile: source classified: category ]
    theNonMetaClass [ ^self instanceSide ]
    theMetaClass [ ^self classSide ]
    whichCategoryIncludesSelector: selector [ ^(self methodAt: selector) ifNotNil: [:method | method category] ]
    compilerClass [ ^Compiler ]
    compiler [ ^Compiler new class: self ]
    protocolNameOfSelector: selector [ ^self whichCategoryIncludesSelector: selector ]
    selectorsInCategory: name [ ^self selectorsInProtocol: name ]
    allSelectorsBelow: aClass [
        "Mine and those that I inherit from classes below that one."
        ^((self withAllSuperclasses copyUpTo: aClass) flatCollect: [:each | each selectors]) asSet
    ]
    allMethods [ ^self allSelectors asArray collect: [:each | self lookupSelector: each] ]
    compiledMethodAt: selector ifPresent: aBlock [ ^self compiledMethodAt: selector ifPresent: aBlock ifAbsent: [nil] ]
    compiledMethodAt: selector ifPresent: aBlock ifAbsent: absentBlock [
        ^aBlock cull: (self compiledMethodAt: selector ifAbsent: [^absentBlock value])
    ]
    addSelector: selector withMethod: aMethod [ self addMethod: (aMethod copyNamed: selector) ]
    addSelectorSilently: selector withMethod: aMethod [ self addSelector: selector withMethod: aMethod ]
    removeSelectorSilently: selector [ self removeSelector: selector ]
    compile: source notifying: requestor [ ^self compile: source ]
    compile: source classified: category notifying: requestor [ ^self compile: source classified: category ]
    removeProtocol: name [ (self selectorsInProtocol: name) do: [:each | self removeSelector: each] ]
    removeCategory: name [ self removeProtocol: name ]
    hasInstVarNamed: name [ ^instVarNames includes: name ]
    hasSlotNamed: name [ ^self allInstVarNames includes: name ]
    instanceVariablesString [ ^' ' join: instVarNames ]
    withAllSuperclassesDo: aBlock [ self withAllSuperclasses do: aBlock ]
    allSubInstancesDo: aBlock [ self allSubInstances do: aBlock ]
    pragmas [ ^self methods flatCollect: [:each | each pragmas] ]
    isObsolete [
        ^self instanceSide isLibrary not
            and: [(Smalltalk classNamed: self instanceSide globalName) ~~ self instanceSide]
    ]
    setTraitComposition: composition [ self uses: composition ]
    instanceVariableNames [ ^instVarNames ]
    methodNamed: selector [ ^self compiledMethodAt: selector ]
    isMetaclass [ ^self isMeta ]
    isClassSide [ ^self isMeta ]
    isInstanceSide [ ^self isClass ]
]

Class extend [
    comment: aString stamp: stamp [ self comment: aString ]
    addClassVarNamed: aString [ self addClassVarName: aString ]
    removeClassVarNamed: aString [ self removeClassVarName: aString ]
    hasClassVarNamed: aString [ ^self classPool includesKey: aString ]
    removeFromSystemUnlogged [ self removeFromSystem ]
    classComment: aString [ self comment: aString ]
    isDeprecated [ ^false ]
    isTestCase [ ^self includesBehavior: TestCase ]
    classVariableNames [ ^self classVarNames ]
]

Symbol class extend [
    findInterned: aString [ ^Symbol allInstances detect: [:each | each = aString] ifNone: [nil] ]
    hasInterned: aString ifTrue: aBlock [
        aBlock value: ((self findInterned: aString) ifNil: [^false]).
        ^true
    ]
]

SystemDictionary extend [
    globals [ ^self ]
    image [ ^self ]
    allImplementorsOf: selector [ ^self implementorsOf: selector ]
    allSendersOf: selector [ ^self sendersOf: selector ]
    allCallsOn: selector [ ^self sendersOf: selector ]
    exitSuccess [ self exit: 0 ]
    exitFailure [ self exit: 1 ]
    quitPrimitive [ self exit ]
    compiler [ ^Compiler new ]
    isHeadless [ ^true ]
    isInteractiveGraphic [ ^false ]
    platformName [ ^OSPlatform current platformName ]
    garbageCollectMost [ ObjectMemory scavenge ]
    wordSize [ ^8 ]
    isLittleEndian [ ^true ]
    isBigEndian [ ^false ]
    allClassesAndTraits [ ^self allClasses ]
    classNames [ ^self allClasses collect: [:each | each globalName] ]
    removeClassNamed: name [ (self classNamed: name) ifNotNil: [:class | class removeFromSystem] ]
    session [ "An object that is another one in each run." ^SessionManager currentSession ]
]

Context extend [
    namedTempAt: index [ ^self tempAt: index ]
    findContextSuchThat: aBlock [ ^self stack detect: aBlock ifNone: [nil] ]
]

Metaclass extend [
    << aMetaclass [ "Pharo writes the class side's definition so, and then sends slots:." ^aMetaclass ]
    slots: names [ self instanceVariableNames: names ]
    traits: composition [ self uses: composition ]
]

CompiledMethod extend [
    argumentNames [
        ^((self sourcePattern allRegexMatches: '(?<=\W)\w++(?!:)') last: self numArgs) asArray collect: #asSymbol
    ]
    protocolName [ ^self category ]
    getSource [ ^self sourceCode ]
    isAbstract [ ^self sendsSelector: #subclassResponsibility ]
    isExtension [ ^self category beginsWith: '*' ]
    protocol [ ^self category ]
]

Pragma extend [
    Pragma class >> allNamed: aSymbol in: aClass sortedByArgument: index [
        ^(self allNamed: aSymbol in: aClass) sortedAs: [:each | each argumentAt: index]
    ]
    Pragma class >> allNamed: aSymbol from: subclass to: superclass sortedByArgument: index [
        ^(self allNamed: aSymbol from: subclass to: superclass) sortedAs: [:each | each argumentAt: index]
    ]
    withArgumentsDo: aBlock [ ^aBlock valueWithArguments: arguments ]
]
