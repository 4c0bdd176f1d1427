TestCase subclass: DateTest [
    testKnownDay [
        | date |
        date := Date year: 2024 month: 2 day: 29.
        self assert: {date dayOfWeekName. date dayOfYear. date julianDayNumber. date daysInMonth}
            equals: #(Thursday 60 2460370 29).
        self assert: {date printString. date yyyymmdd} equals: #('29 February 2024' '2024-02-29')
    ]

    testEachDayFollowsTheLast [
        | random |
        random := Random seed: 1.
        500 timesRepeat: [ | date |
            date := Date fromDayNumber: (random between: -1000000 and: 1000000).
            self assert: (Date year: date year month: date month day: date dayOfMonth) equals: date.
            self assert: date next dayOfMonth equals: date dayOfMonth \\ date daysInMonth + 1.
            self assert: date yyyymmdd asDate equals: date]
    ]

    testFirstAndLastDaysOfEveryMonthInACycle [
        2000 * 12 to: 2400 * 12 do: [:month | | first |
            first := Date year: month // 12 month: month \\ 12 + 1 day: 1.
            self assert: {first previous monthNumber. first monthNumber} equals: {month - 1. month}]
    ]

    testLeapYears [
        self assert: (#(1900 2000 2023 2024 0) collect: [:each | Date isLeapYear: each])
            equals: #(false true false true true)
    ]

    testArithmetic [
        | date |
        date := '2024-01-31' asDate.
        self assert: ({date addMonths: 1. date addMonths: -2. date + 2 weeks. date - 31 days. date previous: #Monday}
            collect: #yyyymmdd)
            equals: #('2024-02-29' '2023-11-30' '2024-02-14' '2023-12-31' '2024-01-29').
        self assert: '2025-01-31' asDate - date equals: 366 days
    ]

    testParsing [
        #('2027-01-15' '15 January 2027' 'jan 15, 2027' '1/15/2027' ' 2027/1/15 ')
            do: [:each | self assert: each asDate equals: (Date newDay: 15 month: #January year: 2027)].
        #('2023-02-29' '2027-13-01' '1/2/27' '15 Smarch 2027' '2027-01-15x' '')
            do: [:each | self should: [each asDate] raise: InvalidArgument]
    ]
    testRangesAndShortForms [
        | first |
        first := Date year: 2024 month: 2 day: 28.
        self assert: ((first to: (first addDays: 2)) collect: #dayOfMonth) equals: #(28 29 1).
        self assert: first daysLeftInMonth equals: 1; assert: first ddmmyyyy equals: '28.02.2024'.
        self assert: (Date shortNameOfMonth: 2) identicalTo: #Feb
    ]
]
