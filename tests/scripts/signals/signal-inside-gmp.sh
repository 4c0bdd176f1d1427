#!/usr/bin/env bash
# A signal ends a run in good order, even while it is inside one long GMP call.
timeout --preserve-status -k 20 0.5 "$1" -e "[3 raisedTo: 1 << 300000 modulo: (1 << 300000) + 1] ensure: ['unwound' displayNl]" >out
[ $? = 143 ] && [ "$(cat out)" = unwound ]
