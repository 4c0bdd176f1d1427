#!/usr/bin/env bash
# An image saved by 'Smalltalk exit: 0' inside critical: does not hold that lock for a process that no longer exists.
T=$1
timeout 20 "$T" --save f.image -e "m := Mutex new. m critical: [Smalltalk exit: 0]"
[ "$(timeout 20 "$T" -i f.image -p "m critical: [3]" 2>/dev/null)" = 3 ]
