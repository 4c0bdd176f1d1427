"What step_programs.py adds to its programs: a console that types by itself."

OutputBuffer subclass: DiscardingBuffer [ drain [ self discard ] ]

Console subclass: Typist [
    | random choose buffer count |

    Typist class >> seed: anInteger choosing: aBlock [ ^self new setSeed: anInteger choose: aBlock ]

    setSeed: anInteger choose: aBlock [
        random := Random seed: anInteger.
        choose := aBlock.
        buffer := DiscardingBuffer new file: stdout; neverBecomeDue.
        count := 0
    ]

    debug: aBlock [
        | process |
        process := Processor activeProcess.
        ^[process failureAction: [:exception | ^exception class]. self useDuring: [Debugger debug: aBlock]]
            ensure: [process failureAction: nil. Breakpoint all do: #clear]
    ]
    count [ ^count ]
    pick: choices [ ^choices atRandom: random ]

    step [ ^':step' ]
    anyStep [
        ^count < 10 ifTrue: [self step] ifFalse: [self pick: #(':step' ':step' ':step' ':into' ':into' ':n' ':n' ':f')]
    ]
    anything [
        | frame name value |
        (count > 100 or: [self isInDriver]) ifTrue: [Breakpoint all do: #clear. ^':continue'].
        frame := (self pick: (1 to: 8)) printString.
        name := self pick: #('a' 'b' 's' 't' 'c' 'x' 'i' 'k' 'v1' 'v2' 'v3' 'v4' 'aBlock' 'index' 'result' 'mark').
        value := self pick: #('nil' '2' '-1' '2.5' '''text''' '[3]' '(Cell with: 1)' 'true' 'self' 'thisContext').
        ^(self pick: (1 to: 3)) = 1 ifTrue: [self anyStep] ifFalse: [self pick: {
            ':up'. ':down'. ':where'. ':list'. ':frame ' , frame. ':frame ' , frame. ':restart'. ':return ' , value.
            ':resume ' , value. name , ' := ' , value. name , ' := ' , value. ':edit'. ':define'.
            ':debug self note: 1'. ':break ' , (self pick: #('Cell>>content' 'Cell>>content:' 'Program>>twice:'
                'Program>>note: if x = 3' 'SequenceableCollection>>do:' 'BlockClosure>>ensure:' 'Exception>>signal')).
            ':clear 1'. 'ObjectMemory scavenge'. 'Console current misusePrimitives'}]
    ]
    isInDriver [
        "A breakpoint or a step has come to my own code, whose frames are not to be played with."
        ^((VirtualMachine binding at: 0) orOlder: [:each | each receiver == self or: [each selector == #check:]]) notNil
    ]
    misusePrimitives [
        "With any frame, register and instruction."
        | stop depth frame |
        stop := VirtualMachine binding.
        depth := self pick: (0 to: 40).
        frame := (stop at: depth) ifNil: [^self].
        frame compiledCode breakAt: ((0 to: frame map size - 1) select: [:each | random next < 0.5]) asArray.
        frame isProgram ifFalse: [frame compiledCode breakAt: #(). ^self].
        frame ensureTwin.
        stop at: depth register: (self pick: (0 to: 12)) put: (self pick: #(nil 1 'text')).
        frame compiledCode isBlock ifTrue: [(stop closureAt: depth) capturedAt: (self pick: (0 to: 6)) put: 7]
    ]

    "As a console"
    readLine: prompt completingWith: aBlock [
        count := count + 1.
        ^choose value: self
    ]
    edit: text named: name [
        "A method of the library's would become the program's, and the debugger could then be made to step itself."
        ^(Smalltalk at: (name copyUpTo: $.)) isLibrary ifTrue: [text] ifFalse: [text , ' "again"']
    ]
    confirm: question atEnd: aBoolean [ ^false ]
    bufferFor: aStream [ ^buffer ]
    isOpen [ ^true ]
    canConverse [ ^true ]
    hasColourOn: aStream [ ^false ]
    width [ ^80 ]
    startLine [ ]
    abandonLine [ ]
    remember: input [ ]
]

Program extend [
    run [
        "Long enough to be compiled under stress, and short enough to step through."
        1 to: 2 do: [:i | self try: i and: 3].
        self try: self arguments first and: 2.
        ^{log. self digest: field. array collect: [:each | self digest: each]. bytes. floats. longs. text hash}
    ]

    Program class >> threeRuns [ ^[self new run; run; run] ]
    Program class >> check: how [
        | typist |
        how = 'run' ifTrue: [^self new run printNl].
        typist := Typist seed: self name hash choosing: how asSymbol.
        how = 'anything' ifFalse: [
            (typist debug: [self new run]) printNl.
            ^self assert: typist count >= 10 description: 'It took hardly any steps'].
        [typist debug: self threeRuns] valueWithin: 2 seconds onTimeout: [].
        'survived' displayNl
    ]
]
