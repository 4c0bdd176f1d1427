ProcessLocalVariable subclass: DynamicVariable [
    <comment: 'I have a value for as long as a block runs, for that block and whatever it calls.'>

    DynamicVariable class >> value: anObject during: aBlock [ ^self soleInstance value: anObject during: aBlock ]

    value: anObject during: aBlock [ ^self bindTo: {anObject} during: aBlock ]
    value [ ^self binding ifNil: [super value] ifNotNil: [:cell | cell at: 1] ]
    value: anObject [ self binding ifNil: [super value: anObject] ifNotNil: [:cell | cell at: 1 put: anObject] ]

    "Private"
    bindTo: cell during: aBlock [ <primitive: 'bindingFrame'> ^aBlock value ]
    binding [ <primitive: 'dynamicBinding'> ]
]
