#!/usr/bin/env bash
# How a program ends when it is misused or gives up, and how an image is run as one.
set -eu
tenure=$1

# Takes the status, all of the output, and the arguments.
ends() {
    local status=0
    "$tenure" "${@:3}" >out 2>&1 || status=$?
    [ "$status $(cat out)" = "$1 $2" ] || { echo "status $status: ${*:3}" && cat out && exit 1; }
}

echo "[Smalltalk fail: 'no input'] ensure: ['closed' displayNl]. 'on' displayNl" >tool.st
ends 1 $'tool.st: no input\nclosed' tool.st
ends 3 $'tenure: stop\nclosed' -e "[Smalltalk fail: 'stop' status: 3] fork.
    [(Delay forSeconds: 60) wait] ensure: ['closed' displayNl]"

echo "(OptionParser new option: '--top N' default: 1 help: 'how many'; parse) printNl" >top.st
ends 2 $'top.st: there is no option --tpo; did you mean --top?\nTry \'top.st --help\'.' top.st --tpo
ends 0 $'Usage: top.st [OPTION...]\n\nOptions:\n  --top N     how many (default: 1)\n  -h, --help  show this help' top.st -h

ends 0 '' -e "(Smalltalk snapshot: 'app.image') ifTrue: [Smalltalk arguments printNl]"
ends 0 "#('first' '-e' '--help')" app.image first -e --help
