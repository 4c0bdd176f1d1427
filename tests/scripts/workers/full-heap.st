"flags: --max-heap 24M"
"no-stress: it fills the heap"
"A Worker's full heap is its waiter's error, though a variable keeps it full."
chain := nil.
worker := Worker run: [[chain := {chain. 1}] repeat].
([worker result] on: OutOfMemory do: [:error | error class]) printNl. "=> OutOfMemory"
chain printNl. "=> nil"
