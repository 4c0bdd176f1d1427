Object subclass: VariableBinding [
    | key value |
    <comment: 'I am a global, class or script variable: its name and its value. Code that uses the variable points at
me.'>

    key [ ^key ]
    name [ ^key ]
    value [ ^value ]
    value: anObject [ value := anObject ]
    once: aBlock [ "What ##( ) and backquotes compile to." ^value ifNil: [value := aBlock value] ]
    printOn: aStream [ aStream print: key; nextPutAll: '->'; print: value ]
]
