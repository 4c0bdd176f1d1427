Link subclass: ValueLink [
    | value |
    <comment: 'I carry an ordinary object in a LinkedList.'>

    ValueLink class >> value: anObject [ ^self new value: anObject ]

    value [ ^value ]
    value: anObject [ value := anObject ]
    linkedElement [ ^value ]
]
