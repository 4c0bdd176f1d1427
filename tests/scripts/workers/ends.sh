#!/usr/bin/env bash
# However the program ends, its Workers unwind first, and its own hooks run once.
set -e
hook="Object subclass: Hook [ Hook class >> shutDown [ 'hook' displayNl ] ]. Smalltalk addToShutDownList: Hook."
[ "$("$1" -e "$hook (Worker run: [:inbox | [inbox send: 1. [] repeat] ensure: ['unwound' displayNl]]) next")" = "hook
unwound" ]

mkfifo heard
set -m # or the run would start with Ctrl-C ignored
"$1" -e "#(1) parallelCollect: [:each | ['heard' asFileReference contents: 'x'. [] repeat] ensure: [each printNl]]" \
    >out 2>/dev/null &
cat heard >/dev/null
kill -INT $!
wait $! || status=$?
[ "$status" = 130 ]
[ "$(cat out)" = 1 ]

"$1" -e "#(1 2) parallelCollect: [:each | [0 printNl] repeat]" 2>errors | head -1 >out
[ "$(cat out errors)" = 0 ]

"$1" -e "worker := Worker run: [:inbox | inbox next]. Smalltalk snapshot: 'saved.image'"
both="{[worker result] on: WorkerError do: [:error | 0]. (Worker run: [1]) result}"
[ "$("$1" -i saved.image -p "$both")" = "#(0 1)" ]
