"A reshape can take the heap far past its limit in one step. That ends the process, not the run."
"flags: --max-heap 32M" "no-stress: it fills the heap"
Object subclass: #Wide.
[| all |
    all := (1 to: 500000) collect: [:each | Wide new].
    Wide instanceVariableNames: (' ' join: ((1 to: 60) collect: [:each | 'v' , each printString])).
    [all first copy] repeat] forkAndWait.
'the main process goes on' displayNl "=> the main process goes on"
"stderr: OutOfMemory" "exit: 1"
