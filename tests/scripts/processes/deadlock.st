queue := SharedQueue new.
[[queue next] ensure: ['unwound' displayNl]] value. "=> unwound"
"stderr: deadlock.st:2:9: Deadlock" "stderr: SharedQueue>>next" "exit: 1"
