Warning subclass: Halt [
    <comment: 'A program reached a halt. Unhandled, I open the debugger. With no one to talk to, I say where I was
signaled, and the program goes on.'>

    "By method, the positions of the haltOnces that have had their turn."
    Spent := nil.

    Halt class [
        now [ ^self signal ]
        if: condition [ condition value ifTrue: [self signal] ]
        once [ self onceAt: thisContext sender ]

        "Private"
        onceAt: aContext [
            VirtualMachine isAside ifTrue: [^self].
            (((Spent ifNil: [Spent := WeakIdentityKeyDictionary new]) at: aContext compiledCode ifAbsentPut: [Set new])
                addNewElement: aContext position) ifTrue: [self signal]
        ]
    ]

    defaultAction [
        Debugger haltAt: self.
        ^nil
    ]
]

Object extend [
    halt [ ^Halt signal ]
    halt: text [ ^Halt signal: text ]
    haltIf: condition [
        "A Boolean; a block, which may take me; or the selector of a method that must be on the stack."
        (condition isSymbol
            ifTrue: [thisContext stack anySatisfy: [:each | each selector == condition]]
            ifFalse: [condition isBlock ifTrue: [condition cull: self] ifFalse: [condition]]) ifTrue: [Halt signal]
    ]
    haltOnce [ "Only the first time that the program comes to this place." Halt onceAt: thisContext sender ]
]
