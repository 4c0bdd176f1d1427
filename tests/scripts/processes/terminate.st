"SIGTERM reaches a main process that waits while another is busy."
[[[] repeat] ensure: ['busy' displayNl]] fork.
[OSCommand run: #('sh' '-c' 'sleep 0.1; kill -TERM $PPID')] forkAt: 50.
[Semaphore new wait] ensure: ['main' displayNl].
"=> busy" "=> main" "exit: 143"
