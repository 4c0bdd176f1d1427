#!/usr/bin/env bash
# A clean-up block outlasts one signal but not two, and the run ends by the signal that it got.
mkfifo heard
"$1" -e "[[nil] ensure: ['heard' asFileReference contents: 'x'. (Delay forSeconds: 50) wait]] ensure: ['outer' displayNl]" >out &
run=$!
cat heard >/dev/null
kill -HUP $run
sleep 0.3
kill -0 $run || exit 1
kill -HUP $run
wait $run
[ $? = 129 ] && [ "$(cat out)" = outer ]
