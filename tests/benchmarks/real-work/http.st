"Serves a small JSON object on loopback until it is stopped, and prints its port. The twin is http.js."
server := HttpServer port: 0.
server get: '/users/:id' do: [:request | {'id' -> (request at: 'id') asInteger. 'name' -> 'Ann'} asDictionary].
server idleTimeout: (Smalltalk arguments at: 1 ifAbsent: ['30']) asNumber; start.
server port printNl.
server run.
