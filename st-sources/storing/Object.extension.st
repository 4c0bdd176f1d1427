Object extend [
    storeString [
        "Source that makes an object like me, with the same sharing and cycles. Some objects have NoSourceForm."
        | writer |
        self hasOwnStoreOn ifFalse: [^String streamContents: [:stream | self storeOn: stream]].
        writer := ObjectWriter for: {self}.
        ^String streamContents: [:stream |
            writer needsParts ifTrue: [writer writeExpressionOn: stream] ifFalse: [self storeOn: stream]]
    ]
    storeOn: aStream [
        aStream class == StoreStream ifTrue: [^aStream storeInherited: self].
        (ObjectWriter new skipOverrideOf: self; setObjects: {self}) writeExpressionOn: aStream
    ]
    storeNl [ stdout nextPutAll: self storeString; nl ]

    "Private. Stored source sends basicPutAll:, so it must stay."
    basicPutAll: elements [ elements withIndexDo: [:each :index | self basicAt: index put: each] ]
    hasOwnStoreOn [ ^(self class lookupSelector: #storeOn:) isLibrary not ]
    isStoredInPlace [ "Whether my storeOn: gives all there is to me, as I have no identity to keep." ^false ]
    describeOn: aStoreStream [
        self class isCopiable ifFalse: [^self refuseToStore].
        aStoreStream make: self basicNewExpression fill: [self describeSlotsOn: aStoreStream]
    ]
    refuseToStore [ ^NoSourceForm signalFor: self class nameWithArticle capitalized ]
    basicNewExpression [
        | name |
        name := StoreStream nameOf: self class.
        ^self class isVariable
            ifTrue: ['(' , name , ' basicNew: ' , self basicSize printString , ')']
            ifFalse: [name , ' basicNew']
    ]
    describeSlotsOn: aStoreStream [
        | names |
        names := self class allInstVarNames.
        names withIndexDo: [:name :index |
            (self instVarAt: index) ifNotNil: [:value |
                aStoreStream send: ((names lastIndexOf: name) = index
                    ifTrue: ['instVarNamed: #' , name , ' put: ']
                    ifFalse: ['instVarAt: ' , index printString , ' put: ']); part: value]].
        self basicSize > 0 ifTrue: [
            aStoreStream send: 'basicPutAll: '; parts: ((1 to: self basicSize) collect: [:index | self basicAt: index])]
    ]
]
