HeapTool subclass: ClassTally [
    | name category isProgram instances bytes outsideBytes |
    <shape: #weak>
    <comment: 'I am one line of a HeapCensus. My one indexed slot has the class, for as long as that lives.'>

    ClassTally class >> of: aClass [ ^(self new: 1) setClass: aClass ]

    setClass: aClass [
        self basicAt: 1 put: aClass.
        name := (HeapTool nameOf: aClass) asString.
        category := (aClass instVarNamed: #category) ifNotNil: #asString.
        isProgram := aClass isLibrary not.
        instances := bytes := outsideBytes := 0
    ]
    addInstances: count bytes: size outside: outsideSize [
        instances := instances + count.
        bytes := bytes + size.
        outsideBytes := self outsideBytes + outsideSize
    ]
    copyEmpty [ ^self copy addInstances: instances negated bytes: bytes negated outside: self outsideBytes negated ]

    countedClass [ ^self basicAt: 1 ]
    key [ ^self countedClass ifNil: [name asSymbol] ]
    name [ ^name ]
    category [ ^category ]
    isProgram [ ^isProgram ]
    instances [ ^instances ]
    bytes [ ^bytes ]
    outsideBytes [ "What the instances have declared that they hold outside the heap." ^outsideBytes ifNil: [0] ]
    allBytes [ ^bytes + self outsideBytes ]
    isEmpty [ ^instances = 0 and: [bytes = 0 and: [self outsideBytes = 0]] ]

    printOn: aStream [ aStream << instances asStringWithCommas << ' ' << name << ' (' << bytes asMemorySize << ')' ]
]
