#!/usr/bin/env bash
# SIGTERM (or a second Ctrl-C) must end a run even while it is inside one long GMP call.
T=$1
timeout -k 3 1 "$T" -e "3 raisedTo: 1 << 300000 modulo: (1 << 300000) + 1"
[ $? != 137 ]
