"SIGTERM reaches a main process that waits while another is busy."
[[[OSCommand run: #('sh' '-c' 'sleep 0.1; kill -TERM $PPID')] forkAt: 50.
  [] repeat] ensure: ['busy' displayNl]] newProcess
    in: [:busy | [busy resume. Semaphore new wait] ensure: ['main' displayNl]].
"=> busy" "=> main" "exit: -15"
