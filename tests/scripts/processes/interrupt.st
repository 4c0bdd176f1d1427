"Ctrl-C runs the unwind blocks of every process, and no handler hears of it."
gate := Semaphore new.
[[gate wait] ensure: ['waiter' displayNl]] fork.
Processor yield.
[[[OSCommand run: #('sh' '-c' 'sleep 0.1; kill -INT $PPID')] forkAt: 50.
  [] repeat] on: Exception do: ['caught' displayNl]] ensure: ['main' displayNl].
"=> waiter" "=> main" "exit: -2"
