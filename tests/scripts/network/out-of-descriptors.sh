#!/usr/bin/env bash
# A server that has run out of descriptors goes on once its clients leave, and keeps none of theirs.
set -euo pipefail
trap 'kill $(jobs -p)' EXIT

mkfifo news
(ulimit -n 32 && exec "$1" -e "
    server := (HttpServer port: 0) get: '/' do: [OpenResources count]; start.
    server port printNl.
    server run" >news) &
read -r port <news
"$1" -e "
    clients := (1 to: 60) collect: [:each | (Socket host: '127.0.0.1' port: $port) << 'GET /'; flush].
    50 milliSeconds wait.
    clients do: #close.
    client := HttpClient new headerAt: 'Connection' put: 'close'.
    ((1 to: 500) anySatisfy: [:each | 10 milliSeconds wait. (client get: 'http://127.0.0.1:$port') json <= 3])
        ifFalse: [Smalltalk exit: 1]"
