Error subclass: CsvError [
    | line |
    <comment: 'A table is malformed, or could be read in more than one way.'>

    setLine: numberOrNil [ line := numberOrNil ]
    line [ ^line ]
]
