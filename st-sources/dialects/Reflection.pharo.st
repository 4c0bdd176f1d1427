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
]

Class extend [
    comment: aString stamp: stamp [ self comment: aString ]
    addClassVarNamed: aString [ self addClassVarName: aString ]
]

Symbol class extend [
    hasInterned: aString ifTrue: aBlock [
        ^Symbol allInstances detect: [:each | each = aString] ifFound: [:each | aBlock value: each. true]
            ifNone: [false]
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
]

Context extend [
    namedTempAt: index [ ^self tempAt: index ]
]
