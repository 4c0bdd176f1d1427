"Writes a web server's log, reads it back and summarizes it."
Object subclass: LogWriter [
    | dice |

    initialize [ dice := Dice new ]
    address [ ^'10.0.' , (dice roll: 40) printString , '.' , (dice roll: 250) printString ]
    path [
        | section |
        section := dice pick: #('/Shop/item' '/blog/post' '/api/v1/users' '/static/img' '/search').
        ^section , '/' , (dice roll: 300) printString , ((dice roll: 4) = 1 ifTrue: ['?ref=mail'] ifFalse: [''])
    ]
    twoDigits: limit [ ^(dice roll: limit) - 1 printPaddedWith: $0 to: 2 ]
    writeLineOn: out [
        out
            nextPutAll: self address;
            nextPutAll: ' - - [12/Mar/2024:';
            nextPutAll: (':' join: {self twoDigits: 24. self twoDigits: 60. self twoDigits: 60});
            nextPutAll: '] "';
            nextPutAll: (dice pick: #('GET' 'GET' 'GET' 'POST' 'PUT'));
            space;
            nextPutAll: self path;
            nextPutAll: ' HTTP/1.1" ';
            print: (dice pick: #(200 200 200 200 301 404 500));
            space;
            print: (dice roll: 50000);
            nl
    ]
]

Object subclass: Request [
    | address hour method path status bytes |

    Request class >> fromLine: line [ ^self new parse: line ]

    parse: line [
        | fields |
        fields := line substrings: ' '.
        address := fields first.
        hour := ((fields at: 4) splitOn: $:) second asInteger.
        method := (fields at: 5) allButFirst asSymbol.
        path := ((fields at: 6) copyUpTo: $?) asLowercase.
        status := (fields at: 8) asInteger.
        bytes := fields last asNumber
    ]
    address [ ^address ]
    hour [ ^hour ]
    method [ ^method ]
    path [ ^path ]
    bytes [ ^bytes ]
    isFailure [ ^status >= 400 ]
    section [ ^(path substrings: '/') first ]
]

Object subclass: Summary [
    | paths methods visitors bytesByHour failures sizes |

    initialize [
        paths := Bag new.
        methods := Bag new.
        visitors := Dictionary new.
        bytesByHour := Array new: 24 withAll: 0.
        failures := Dictionary new.
        sizes := OrderedCollection new
    ]
    add: request [
        paths add: request path.
        methods add: request method.
        (visitors at: request address ifAbsentPut: [Set new]) add: request section.
        bytesByHour at: request hour + 1 put: (bytesByHour at: request hour + 1) + request bytes.
        request isFailure ifTrue: [
            failures at: request section put: (failures at: request section ifAbsent: [0]) + 1].
        (request path beginsWith: '/api') ifTrue: [sizes add: request bytes]
    ]
    printPaths [
        | ranked |
        ranked := paths asSet asSortedCollection: [:a :b |
            (paths occurrencesOf: a) = (paths occurrencesOf: b)
                ifTrue: [a <= b]
                ifFalse: [(paths occurrencesOf: a) > (paths occurrencesOf: b)]].
        (ranked first: 5) do: [:each | ('{1} {2}' format: {each. paths occurrencesOf: each}) displayNl]
    ]
    printTotals [
        | sorted |
        sorted := sizes sorted.
        ('%1 GET of %2' bindWith: (methods occurrencesOf: #GET) with: methods size) displayNl.
        ('%1 saw every section' bindWith: (visitors count: [:each | each size = 5])) displayNl.
        ('busiest hour %1' bindWith: (bytesByHour indexOf: bytesByHour max) - 1) displayNl.
        ('95th percentile %1' bindWith: (sorted at: sorted size * 95 // 100)) displayNl.
        failures keys sorted do: [:each | (each , ' failed ' , (failures at: each) printString) displayNl]
    ]
]

writer := LogWriter new.
summary := Summary new.
4 * Scale timesRepeat: [| text |
    text := String streamContents: [:out | 50000 timesRepeat: [writer writeLineOn: out]].
    text linesDo: [:line | summary add: (Request fromLine: line)]].
summary printPaths; printTotals.
