"The library no longer stops a process that fills the heap."
"flags: --max-heap 16M" "no-stress: every check would walk a full heap"
VirtualMachine class compile: 'lowSpace'; compile: 'memoryExhausted'.
list := nil.
[list := Array new: 100 withAll: list] repeat
"stderr: tenure: the heap overflows even while that is being reported" "exit: 1"
