Error subclass: JsonError [
    | line column |
    <comment: 'Text is not JSON, or an object has no form in it. Only the first kind has a line and a column.'>

    setLine: lineNumber column: columnNumber [
        line := lineNumber.
        column := columnNumber
    ]
    line [ ^line ]
    column [ ^column ]
]
