CalendarPeriod subclass: Month [
    <comment: 'I am one month of one year.'>

    Month class >> starting: aDate [ ^self year: aDate year month: aDate month ]
    Month class >> month: month year: year [ ^self year: year month: month ]
    Month class >> year: year month: month [
        ^self from: (Date year: year month: month day: 1) days: (self daysInMonth: month forYear: year)
    ]
    Month class >> daysInMonth: month forYear: year [ ^Date daysInMonth: month forYear: year ]
    Month class >> nameOfMonth: index [ ^Date nameOfMonth: index ]
    Month class >> indexOfMonth: name [ ^Date indexOfMonth: name ]

    index [ ^self month ]
    name [ ^self monthName ]
    printOn: aStream [ aStream nextPutAll: self name; space; print: self year ]
]
