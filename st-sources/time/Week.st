CalendarPeriod subclass: Week [
    <comment: 'I am seven days, from a Sunday on.'>

    Week class >> starting: aDate [ ^self from: (aDate asDate previous: #Sunday) days: 7 ]
    Week class >> dayNames [ ^Date dayNames ]
    Week class >> nameOfDay: index [ ^Date nameOfDay: index ]
    Week class >> indexOfDay: name [ ^Date dayOfWeek: name ]

    printOn: aStream [ aStream nextPutAll: 'a Week starting: '; print: start ]
]
