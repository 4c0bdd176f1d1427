#!/usr/bin/env bash
# RLIMIT_STACK sizes both the main stack and each new thread's; neither a small nor a large one may crash a valid program.
T=$1
python3 -c "print('[' * 250 + '1' + ']' * 250)" > deep.st
(ulimit -s 256; "$T" deep.st; [ $? -le 1 ]) 2>/dev/null; small=$?
(ulimit -s 1000000; ulimit -v 800000; "$T" -e "(Delay forMilliseconds: 1) wait"); large=$?
[ "$small$large" = 00 ]
