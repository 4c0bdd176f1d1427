#!/usr/bin/env bash
# In a resumed image, sockets and databases are closed and say why, and servers, clients and signal handlers work again.
set -euo pipefail
"$1" --save kept.image -e "
    server := (HttpServer port: 0) get: '/' do: ['hi']; get: '/never' do: [1 hour wait]; start.
    HttpClient get: server url.
    pending := [[HttpClient get: server url , '/never'] on: Error do: [#lost]] future.
    socket := Socket address: server address.
    db := Sqlite inMemory.
    counting := [[db valueOf: 'with n(i) as (select 1 union all select i from n) select count(*) from n']
        on: Error do: [#lost]] future.
    heard := Semaphore new.
    Smalltalk onSignal: #USR1 do: [heard signal].
    20 milliSeconds wait"
printed=$("$1" -i kept.image -e "
    {pending value. counting value. (HttpClient get: server start url) text} printNl.
    {[socket nextLine]. [db valueOf: 'select 1']}
        do: [:each | (each on: FileException do: [:error | error messageText includesSubstring: 'saved']) printNl].
    OSCommand run: #('sh' '-c' 'kill -USR1 \$PPID').
    heard wait" 2>&1)
[[ $printed == $'#(#lost #lost \'hi\')\ntrue\ntrue' ]] || { echo "$printed"; exit 1; }
