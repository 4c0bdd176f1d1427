ProcessLocalVariable subclass: DynamicVariable [
    <comment: 'I have a value for as long as a block runs, in the process that runs it.'>

    DynamicVariable class >> value: anObject during: aBlock [ ^self soleInstance value: anObject during: aBlock ]

    value: anObject during: aBlock [
        | before |
        before := self value.
        ^[self value: anObject. aBlock value] ensure: [self value: before]
    ]
]
