Error subclass: SqliteError [
    | code |
    <comment: 'SQLite has refused something. My code is its extended result code, if it gave one.'>

    setCode: anInteger [ code := anInteger ]
    code [ ^code ]
    isConstraintViolation [ ^code notNil and: [code \\ 256 = 19] ]
    isBusy [ ^code notNil and: [code \\ 256 = 5] ]
]
