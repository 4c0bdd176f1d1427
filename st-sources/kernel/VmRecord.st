Object subclass: VmRecord [
    <comment: 'I give names to the parts of an Array that a primitive answers. A subclass declares its variables in that
order.'>

    VmRecord class [
        "Private"
        from: anArrayOrNil [ ^anArrayOrNil ifNotNil: [self basicNew setParts: anArrayOrNil] ]
    ]

    = other [ ^self class == other class and: [self parts = other parts] ]
    hash [ ^self parts hash ]

    "Private"
    setParts: anArray [ 1 to: self class instSize do: [:index | self instVarAt: index put: (anArray at: index)] ]
    parts [ ^(1 to: self class instSize) collect: [:index | self instVarAt: index] ]
]
