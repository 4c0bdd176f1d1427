Warning subclass: Halt [
    <comment: 'A program reached a halt. There is no debugger to open, so unhandled I am only printed.'>

    Halt class >> now [ ^self signal ]
    Halt class >> if: condition [ condition value ifTrue: [self signal] ]
]
