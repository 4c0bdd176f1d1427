Object subclass: CPragma [
    <comment: 'I find the function for a method that is only a pragma, the first time that it runs.

    cos: x [ <c: ''double cos(double)'' in: ''libm.so.6''> ]
    sleep: seconds [ <c: ''unsigned sleep(unsigned)''> <blocking> ]'>

    CPragma class [
        "Private"
        functionFor: aMethod [
            | pragma library function |
            pragma := (aMethod pragmaAt: #c:in:) ifNil: [(aMethod pragmaAt: #c:) ifNil: [^GstCall for: aMethod]].
            library := pragma numArgs = 1 ifTrue: [CLibrary process] ifFalse: [CLibrary named: pragma arguments last].
            function := library function: pragma arguments first.
            ^(aMethod hasPragmaNamed: #blocking) ifTrue: [function blocking] ifFalse: [function]
        ]
    ]
]

VariableBinding extend [
    "Private"
    cFunction [
        "The compiler gives such a method one of me as a literal."
        ^value ifNil: [self value: (CPragma functionFor: thisContext sender method); value]
    ]
]
