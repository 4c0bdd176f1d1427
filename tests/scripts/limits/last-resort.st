"Linked code is outside the heap. When that cannot grow, the run ends with a message, from compiled code too."
"ulimit: 100000"
body := ' ^self' , ('' join: (Array new: 200 withAll: ' yourself')).
1 to: 10000000 do: [:each | 3 perform: (Object compile: 'm' , each printString , body)]
"stderr: tenure: the system has no more memory to give" "exit: 1"
