#!/usr/bin/env bash
# Opening a FIFO, or writing to a full pipe, suspends only the process that does it.
mkfifo pipe
timeout 5 "$1" -e "['pipe' asFileReference contents] fork. (Delay forMilliseconds: 20) wait. Smalltalk exit: 0" || exit 1
"$1" -e "[[stdout next: 65536 put: \$x] repeat] fork. (Delay forMilliseconds: 50) wait. 'ticked' asFileReference contents: 'yes'" |
    { sleep 1; [ -e ticked ]; }
