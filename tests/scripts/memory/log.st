"flags: --gc-log"
ObjectMemory scavenge; compactMemory.
"stderr: [gc] scavenge" "stderr: [gc] compacting"
