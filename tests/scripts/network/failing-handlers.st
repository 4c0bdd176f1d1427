"What goes wrong in a handler is reported, reveals nothing, and does not fail the run."
server := (HttpServer port: 0) start.
server get: '/error' do: [nil secret]; get: '/other' do: [Exception new signal: 'not an Error'].
server get: '/early' do: [HttpResponse stream: [:out | out << 'secret'. 1 / 0]].
server get: '/late' do: [HttpResponse stream: [:out | out << 'half'; flush. 1 / 0]].
#('/error' '/other' '/early') do: [:each | (HttpClient get: server url , each) text displayNl].
"=> Internal Server Error" "=> Internal Server Error" "=> Internal Server Error"
([HttpClient get: server url , '/late'] on: HttpClientError do: [#cut]) printNl. "=> #cut"
"stderr: does not understand #secret" "stderr: not an Error" "stderr: answering GET /late"
