#!/usr/bin/env bash
# Runs that update one image at the same time lose no update that they reported as saved.
"$1" --save c.image -e 'n := 0'
for _ in $(seq 12); do { "$1" -i c.image --save c.image -e '(Delay forMilliseconds: 30) wait. n := n + 1' && echo >>saved; } & done
wait
[ "$("$1" -i c.image -p n)" = "$(wc -l <saved)" ]
