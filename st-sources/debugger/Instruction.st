Object subclass: Instruction [
    | index opcode position operands |
    <comment: 'I am one operation of a method''s bytecode, as compiler/bytecode.h lists them. Indices count from 0.'>

    Instruction class >> allIn: code [
        ^code instructionParts withIndexCollect: [:parts :number | self new setIndex: number - 1 parts: parts]
    ]

    setIndex: anInteger parts: parts [
        index := anInteger.
        opcode := parts first.
        position := parts second.
        operands := parts allButFirst: 2
    ]

    index [ ^index ]
    position [ ^position ]
    isSend [ ^#(Send SendLiteral SendSuper) includes: opcode ]
    result [ "The register that a send answers into." ^operands first ]
    selector [ ^operands second ]
    jumpTarget [ ^((opcode beginsWith: 'Jump') or: [#(Loop Count) includes: opcode]) ifTrue: [operands last] ]
    captureCount [ ^opcode == #Unpack ifTrue: [operands last] ifFalse: [0] ]
    clears: register [ ^opcode == #LoadNils and: [register between: operands first and: operands sum - 1] ]
    isPrimitive [ ^opcode == #Primitive ]
    setsUpFrame [ ^#(Primitive Unpack MarkHome LoadNils MakeBox) includes: opcode ]
    onlyFetches [ ^#(Move LoadLiteral GetVariable GetBox MakeClosure MakeArray SetElement) includes: opcode ]
]
