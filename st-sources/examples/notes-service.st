"A small service that keeps notes: HTTP, JSON and SQLite.

    tenure notes-service.st notes.db 8080
    curl --json '{""text"": ""buy tea""}' localhost:8080/notes
    curl 'localhost:8080/notes?containing=tea'

Ctrl-C or SIGTERM lets the requests under way finish."

Object subclass: NotesService [
    | db |

    NotesService class >> on: anSqlite [ ^self new setDatabase: anSqlite ]

    setDatabase: anSqlite [
        db := anSqlite.
        db execute: 'pragma journal_mode = wal;
            create table if not exists note (id integer primary key, text text not null, written text not null)'
    ]

    addRoutesTo: server [
        server
            get: '/notes' do: [:request | self notesContaining: (request at: 'containing' ifAbsent: [''])];
            post: '/notes' do: [:request | self add: (self textIn: request)];
            get: '/notes/:id' do: [:request | self one: 'select * from note where id = ?' with: {request at: 'id'}];
            put: '/notes/:id' do: [:request |
                self one: 'update note set text = ? where id = ? returning *'
                    with: {self textIn: request. request at: 'id'}];
            delete: '/notes/:id' do: [:request |
                self one: 'delete from note where id = ? returning *' with: {request at: 'id'}]
    ]

    notesContaining: text [ ^db query: 'select * from note where instr(text, ?) order by id' with: {text} ]
    add: text [
        | note |
        note := self one: 'insert into note (text, written) values (?, ?) returning *' with: {text. DateAndTime now}.
        ^(HttpResponse json: note) status: 201; headerAt: 'Location' put: '/notes/' , (note at: 'id') printString
    ]
    one: sql with: parameters [
        ^(db query: sql with: parameters) ifEmpty: [HttpError status: 404] ifNotEmpty: [:rows | rows first]
    ]
    textIn: request [
        | body text |
        body := request json.
        text := body isDictionary ifTrue: [body at: 'text' ifAbsent: [nil]].
        ^text isString ifTrue: [text] ifFalse: [HttpError status: 422 text: 'A note is an object with a "text"']
    ]
]

server := HttpServer port: (Smalltalk arguments at: 2 ifAbsent: ['8080']) asInteger.
(NotesService on: (Sqlite open: (Smalltalk arguments at: 1 ifAbsent: ['notes.db']))) addRoutesTo: server.
server start url displayNl.
server run
