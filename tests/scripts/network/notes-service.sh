#!/usr/bin/env bash
# The example service answers curl and Node's fetch, stops well, and keeps its notes.
set -euo pipefail
tenure=$1 example=$(dirname "$0")/../../../st-sources/examples/notes-service.st
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT

mkfifo address
start() {
    "$tenure" "$example" notes.db 0 >address &
    read -r url <address
}
ask() { curl --silent --noproxy '*' "$@"; }

start
[[ $(ask -d '{"text": "thé"}' -H 'Transfer-Encoding: chunked' "$url/notes") == '{"id":1,"text":"thé",'* ]]
[[ $(ask -d '[]' -o /dev/null -w '%{http_code}' "$url/notes") == 422 ]]
# shellcheck disable=SC2016 # these are JavaScript's
node -e '
    const assert = require("assert"), url = process.argv[1];
    (async () => {
        const made = await fetch(`${url}/notes`, {method: "POST", body: JSON.stringify({text: "λ"})});
        assert.equal(made.status, 201);
        assert.equal((await (await fetch(url + made.headers.get("location"))).json()).text, "λ");
        assert.equal((await fetch(`${url}/notes/1`, {method: "DELETE"})).status, 200);
        assert.equal((await fetch(`${url}/notes/1`)).status, 404);
    })()' "$url"
kill -TERM $!
wait $!

start
[[ $(ask "$url/notes?containing=%CE%BB") == '[{"id":2,"text":"λ",'* ]]
