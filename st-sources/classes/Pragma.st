Message subclass: Pragma [
    | method |
    <comment: 'I am an annotation in a method, such as <menu: 3>.'>

    Pragma class >> allNamed: aSymbol in: aClass [
        ^aClass methods flatCollect: [:each | each pragmas select: [:pragma | pragma selector == aSymbol]]
    ]
    Pragma class >> allNamed: aSymbol from: subclass to: superclass [
        ^(subclass withAllSuperclasses copyUpThrough: superclass) flatCollect: [:each | self allNamed: aSymbol in: each]
    ]
    Pragma class >> allNamed: aSymbol [ ^Smalltalk allBehaviors flatCollect: [:each | self allNamed: aSymbol in: each] ]

    method [ ^method ]
    method: aMethod [ method := aMethod ]
    methodClass [ ^method methodClass ]
    methodSelector [ ^method selector ]
    keyword [ ^selector ]
    argumentAt: index [ ^arguments at: index ]
    printOn: aStream [
        aStream nextPut: $<.
        super printOn: aStream.
        aStream nextPut: $>
    ]
]
