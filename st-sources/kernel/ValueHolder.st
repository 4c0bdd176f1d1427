Object subclass: ValueHolder [
    | value |
    <comment: 'I hold one object, and tell my dependents when I am given another.'>

    ValueHolder class >> with: anObject [ ^self new value: anObject ]

    value [ ^value ]
    value: anObject [
        value := anObject.
        self changed: #value
    ]
    contents [ ^self value ]
    contents: anObject [ self value: anObject ]
]
