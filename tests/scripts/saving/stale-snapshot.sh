#!/usr/bin/env bash
# A run never saves over what another has saved since it loaded the image, but may save its own again and again.
set -e
"$1" --save n.image -e 'n := 0'
"$1" -i n.image -e "2 timesRepeat: [n := n + 1. (Smalltalk snapshot: 'n.image') ifTrue: [^nil]]"
"$1" -i n.image -e "OSCommand run: {'$1'. '-i'. 'n.image'. '--save'. 'n.image'. '-e'. 'n := 7'}" \
    -e "[Smalltalk snapshot: 'n.image'] on: FileException do: [:error | error cause printNl]" | grep -x '#ESTALE'
[ "$("$1" -i n.image -p n)" = 7 ]
