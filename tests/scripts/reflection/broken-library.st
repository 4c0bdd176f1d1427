"No exception can be made now, so not even the overflow that follows can be reported."
"flags: --max-stack 64K" "no-stress: every check of the heap would walk a full stack"
Object compile: 'initialize nil foo'.
Object new
"stderr: tenure: the stack overflows even while that is being reported" "exit: 1"
