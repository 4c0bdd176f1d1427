#!/usr/bin/env bash
# A command starts with SIGXFSZ at its default, is reaped when cut short, and can be waited for though SIGCHLD was inherited ignored.
T=$1
bad=0
mask=$("$T" -e "(OSCommand run: #('grep' 'SigIgn' '/proc/self/status')) output substrings last displayNl")
(( 0x$mask >> 24 & 1 )) && { echo "SIGXFSZ is ignored in the child"; bad=1; }
"$T" -e "[OSCommand run: #('sleep' '5')] valueWithin: 50 milliSeconds onTimeout: [nil]. (Delay forMilliseconds: 300) wait" \
    -e "(OSCommand run: #('sh' '-c' 'ps -o stat= --ppid \$PPID')) output displayNl" | grep -q Z && { echo "zombie left"; bad=1; }
python3 -c 'import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); os.execv(sys.argv[1], sys.argv[1:])' \
    "$T" -e "OSCommand run: #('true')" 2>/dev/null || { echo "ECHILD"; bad=1; }
exit $bad
