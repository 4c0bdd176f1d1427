CalendarPeriod subclass: Year [
    <comment: 'I am one year, from January to December.'>

    Year class >> starting: aDate [ ^self year: aDate year ]
    Year class >> year: year [ ^self from: (Date year: year day: 1) days: (self daysInYear: year) ]
    Year class >> daysInYear: year [ ^Date daysInYear: year ]
    Year class >> isLeapYear: year [ ^Date isLeapYear: year ]

    months [ ^(1 to: 12) collect: [:index | Month year: self year month: index] ]
    monthsDo: aBlock [ self months do: aBlock ]
    printOn: aStream [ aStream nextPutAll: 'a Year ('; print: self year; nextPut: $) ]
]
