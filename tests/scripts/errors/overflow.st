"flags: --max-stack 64K"
Object subclass: Rally [
    ping [ ^self pong + 1 ]
    pong [ ^self ping + 1 ]
]
3 timesRepeat: [([Rally new ping] on: StackOverflow do: [:error | error class]) printNl].
"=> StackOverflow" "=> StackOverflow" "=> StackOverflow"
([[Rally new ping] on: StackOverflow do: [Rally new ping]] on: StackOverflow do: [#outer]) printNl. "=> #outer"
wrapping := [[wrapping value] on: Error do: [:error | Error signal: 'wrapped']].
(wrapping on: Error do: [:error | #caught]) printNl. "=> #caught"
Rally new ping.
"stderr: more of the same" "stderr: more frames ..." "stderr: top level (" "exit: 1"
"no-stress: every check of the heap would walk a full stack"
