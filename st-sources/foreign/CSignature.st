Object subclass: CSignature [
    | run record types |
    <comment: 'I am the VM''s description of how a function is called. I hold only in the run that made me.'>

    CSignature class [
        "Private"
        for: aFunctionType extra: extraTypes [
            | all answer |
            all := {aFunctionType result} , aFunctionType parameters , extraTypes.
            answer := self types: all layouts: (all collect: #layout)
                fixed: (aFunctionType isVariadic ifTrue: [aFunctionType parameters size]).
            answer isSymbol ifFalse: [^answer].
            ^CDeclarationError signal: aFunctionType printString , ' cannot be called: ' , (answer == #tooLarge
                ifTrue: ['it has more than 127 parameters, or 256 KB of them']
                ifFalse: ['it passes by value a struct that is empty, misaligned, padded, or part long double'])
        ]
        types: all layouts: layouts fixed: countOrNil [ <primitive: 'cNewSignature' error: why> ^why ]
    ]

    shallowCopy [ ]

    "Private. A Symbol says why a primitive failed."
    isValid [ ^CMemory isCurrent: run ]
    call: aPointer with: plain [ <primitive: 'cCallThrough' error: why> ^why ]
    begin: aPointer with: plain [ <primitive: 'cBeginCall' error: why> ^why ]
    beginBlocking: aPointer with: plain [ <primitive: 'cBeginBlockingCall' error: why> ^why ]
    newCallback: holder type: aFunctionType takingVisits: aBoolean [
        <primitive: 'cNewCallback' error: why>
        ^self primitiveFailed: why
    ]
]
