#!/usr/bin/env bash
# With no terminal, a halt is reported once, although the report asks a proxy that halts again for its class.
set -euo pipefail
cat >proxy.st <<'END'
nil subclass: Proxy [ doesNotUnderstand: message [ Halt signal. ^message sendTo: 3 ] ]
(Proxy new + 4) printNl
END
[[ $(timeout 60 setsid --wait "$1" proxy.st 2>errors) == 7 ]]
[[ $(grep -c ': Halt$' errors) == 1 ]]
