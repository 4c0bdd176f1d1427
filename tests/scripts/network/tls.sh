#!/usr/bin/env bash
# The client talks to a Node server over TLS, and only if the certificate is trusted and has the right name.
set -euo pipefail
trap 'kill $(jobs -p)' EXIT

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out certificate.pem -days 1 \
    -subj /CN=localhost -addext subjectAltName=DNS:localhost 2>/dev/null
mkfifo news
node -e '
    const {readFileSync} = require("fs");
    const options = {key: readFileSync("key.pem"), cert: readFileSync("certificate.pem"), allowHTTP1: true};
    const server = require("http2").createSecureServer(options, (request, response) => {
        if (request.url === "/old") return response.writeHead(308, {location: "/new"}).end();
        request.pipe(require("zlib").createGzip()).pipe(response.writeHead(200, {"content-encoding": "gzip"}));
    });
    server.listen(0, "127.0.0.1", () => console.log(String(server.address().port)))' >news &
read -r port <news

printed=$("$1" -e "
    trusting := HttpClient new trust: 'certificate.pem'.
    response := trusting post: 'https://localhost:$port/old' json: #('λ').
    {response json. response url endsWith: '/new'} printNl.
    {[HttpClient get: 'https://localhost:$port/']. [trusting get: 'https://127.0.0.1:$port/']}
        do: [:each | (each on: HttpClientError do: [:error | error code]) printNl]")
[[ $printed == $'#(#(\'λ\') true)\n60\n60' ]]
