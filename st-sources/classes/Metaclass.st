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
        | declare |
        declare := [:all | (thisClass setClassInstVarNames: all) ifNotNil: [:why | self error: why]].
        self traitUse
            ifNil: [declare value: (ClassDefinition namesIn: names)]
            ifNotNil: [:use | use declare: (ClassDefinition namesIn: names) under: superclass by: declare]
    ]
]
