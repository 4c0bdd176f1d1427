Behavior subclass: Metaclass [
    | thisClass |
    <comment: 'I am the class of one class. My instance variables are its class-instance variables.'>

    name [ ^thisClass name , ' class' ]
    instanceSide [ ^thisClass ]
    soleInstance [ ^thisClass ]
    isMeta [ ^true ]
    classSide [ ^self ]
    category [ ^thisClass category ]
    subclasses [ ^thisClass subclasses collect: [:each | each class] ]
    nameWithArticle [ ^thisClass name ]

    instanceVariableNames: names [
        (thisClass setClassInstVarNames: (ClassDefinition namesIn: names)) ifNotNil: [:why | self error: why]
    ]
]
