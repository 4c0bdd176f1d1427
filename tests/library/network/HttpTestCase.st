TestCase subclass: HttpTestCase [
    | server |
    <comment: 'Each of my subclasses'' tests has a server on loopback.'>

    HttpTestCase class >> isAbstract [ ^self == HttpTestCase ]

    setUp [
        server := (HttpServer port: 0) start.
        server get: '/hello/:name' do: [:request | 'Hello, ' , (request at: 'name')].
        server any: '/echo' do: [:request | request bytes]
    ]
    tearDown [ server stopWithin: 0 ]
]
