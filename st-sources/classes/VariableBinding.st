Object subclass: VariableBinding [
    | key value |
    <comment: 'I am a global, class or script variable: its name and its value. Code that uses the variable points at
me.'>

    key [ ^key ]
    name [ ^key ]
    value [ ^value ]
    value: anObject [ value := anObject ]
    printOn: aStream [ aStream print: key; nextPutAll: '->'; print: value ]
]
