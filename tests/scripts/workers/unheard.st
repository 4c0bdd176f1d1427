"A failure that no one asks for is reported with the Worker's own stack, and fails the run."
(Worker run: [3 frobnicate]) wait.
'on' displayNl. "=> on"
"stderr: unheard.st:2:17: MessageNotUnderstood"
"stderr: in a Worker"
"stderr: no one asked for its result"
"exit: 1"
