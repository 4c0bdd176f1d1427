"flags: --max-stack 64K"
Object subclass: Rally [
    ping [ ^self pong + 1 ]
    pong [ ^self ping + 1 ]
]
3 timesRepeat: [([Rally new ping] on: StackOverflow do: [:error | error class]) printNl].
"=> StackOverflow" "=> StackOverflow" "=> StackOverflow"
[[Rally new ping] on: StackOverflow do: [Rally new ping]] fork.
Processor yield. "stderr: The stack overflowed again in a handler"
Rally new ping.
"stderr: more of the same" "stderr: more frames ..." "stderr: top level (" "exit: 1"
"no-stress: every check of the heap would walk a full stack"
