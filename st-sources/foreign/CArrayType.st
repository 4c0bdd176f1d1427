CType subclass: CArrayType [
    | element count |
    <comment: 'I am an array type. As in C, my value is a pointer to my first element, but one that knows its size.'>

    CArrayType class >> of: aType count: countOrNil [ ^self basicNew setElement: aType count: countOrNil ]

    element [ ^element ]
    count [ ^count ]
    alignment [ ^element alignment ]
    new [ ^element new: self size // (element size max: 1) ]
    newWith: anObject [ | made | self write: anObject to: (made := self new) at: 0. ^made ]

    "Private"
    setElement: aType count: countOrNil [
        self setKind: #aggregate referent: nil.
        element := aType.
        count := countOrNil.
        count ifNotNil: [size := count * element size].
        (size notNil and: [size highBit > 48]) ifTrue: [CDeclarationError signal: self printString , ' is too large']
    ]
    isArrayType [ ^true ]
    isLike: aType [ ^aType isArrayType and: [count = aType count and: [element isLike: aType element]] ]
    declaring: declarator [
        ^element declaring: declarator , '[' , (count ifNil: [''] ifNotNil: [count printString]) , ']'
    ]
    asParameter [ ^element pointer ]

    readFrom: aPointer at: offset [ ^aPointer offsetBy: offset size: size type: element ]
    write: anObject to: aPointer at: offset [
        "What is left over becomes zeros, as after an initializer."
        | elements whole |
        elements := (anObject isString and: [element isByte]) ifTrue: [anObject cBytes] ifFalse: [anObject].
        (elements isKindOf: CPointer) ifTrue: [elements := elements asArray].
        elements isCollection ifFalse: [^self refuse: anObject because: 'is not a collection'].
        whole := self new.
        elements size > whole size ifTrue: [^self refuse: anObject because: 'does not fit ' , self printString].
        (self readFrom: aPointer at: offset) copy: size from: (whole putAll: elements).
        whole free
    ]
    scalarsAt: offset do: aBlock [
        "No more are needed to tell how a struct is passed."
        0 to: ((count ifNil: [0]) min: 64 - offset) - 1
            do: [:index | element scalarsAt: offset + (index * element size) do: aBlock]
    ]
]
