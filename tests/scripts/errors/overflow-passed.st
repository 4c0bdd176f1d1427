"flags: --max-stack 16M" "no-stress: it fills the stack"
recurse := [recurse on: Error do: [:error | error pass]].
(recurse on: StackOverflow do: [:error | error class]) printNl. "=> StackOverflow"
recurse value. "stderr: The stack is too deep" "exit: 1"
