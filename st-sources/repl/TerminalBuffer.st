LineOutputBuffer subclass: TerminalBuffer [
    | terminal |
    <comment: 'I am the buffer of stdout or stderr while a REPL runs. I write around the line that is being edited.'>

    terminal: aTerminal [ terminal := aTerminal ]
    flush [ start < end ifTrue: [terminal aboveLineDo: [super flush] endsLine: (bytes at: end) = 10] ]
]
