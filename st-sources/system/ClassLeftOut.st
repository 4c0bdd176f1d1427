Warning subclass: ClassLeftOut [
    | hasTests |
    <comment: 'A project has a class that needs one which is not here, and loads without it.'>

    hasTests [ ^hasTests == true ]
    hasTests: aBoolean [ hasTests := aBoolean ]
    signal: text because: anError [
        | place |
        anError ifNil: [^self signal: text , ', as its superclass is'].
        place := (anError isKindOf: SourceError) ifTrue: [anError location , ': '] ifFalse: [''].
        ^self signal: place , text , '. ' , anError messageText
    ]
]
