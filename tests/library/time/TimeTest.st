TestCase subclass: TimeTest [
    testTimesOfDay [
        self assert: (#('13:45:10' '0:05' '12 pm' '1:02:03.25 AM') collect: [:each | each asTime printString])
            equals: #('1:45:10 pm' '12:05 am' '12:00 pm' '1:02:03.25 am').
        self assert: ('23:30' asTime addSeconds: 3600) print24 equals: '00:30:00'.
        #('24:00' '10:60' '13 pm') do: [:each | self should: [each asTime] raise: InvalidArgument]
    ]

    testDurations [
        | length |
        length := (1 day + 2 hours + 3 minutes + 4.5 seconds) negated.
        self assert: {length days. length hours. length minutes. length seconds} equals: #(-1 -2 -3 -4.5).
        self assert: length printString equals: '-1:02:03:04.5'.
        self assert: length printString asDuration equals: length.
        self assert: {1 hour / 90 seconds. 1 hour / 4. 3 * 1 second. 100 seconds roundTo: 1 minute}
            equals: {40. 15 minutes. 3 seconds. 2 minutes}.
        self should: [1 hour / 0] raise: ZeroDivide
    ]

    testInstantsCompareAcrossOffsets [
        | here utc |
        here := '2027-01-01T01:30:00+05:30' asDateAndTime.
        utc := '2026-12-31 20:00Z' asDateAndTime.
        self assert: here equals: utc.
        self assert: here hash equals: utc hash.
        self assert: {here year. here asUTC year. here asUnixTime} equals: #(2027 2026 1798747200).
        self assert: (utc translateTo: -2 hours) - utc equals: 2 hours
    ]

    testInstantsPrintAsIso8601 [
        #('1969-12-31T23:59:59.000000001+00:00' '-0043-03-15T12:00:00-03:30' '2500-06-01T00:00:00+14:00')
            do: [:each | self assert: each asDateAndTime printString equals: each].
        self assert: '2027-01-01T00:00:00-0330' asDateAndTime offset equals: -3.5 hours
    ]

    testLocalTimesKeepTheirFields [
        1 to: 12 do: [:month | | noon |
            noon := DateAndTime year: 2026 month: month day: 15 hour: 12 minute: 0.
            self assert: {noon month. noon dayOfMonth. noon hour. noon isLocal} equals: {month. 15. 12. true}]
    ]

    testClocks [
        | ran before |
        before := Time nanosecondClockValue.
        self assert: (Time millisecondsToRun: [ran := true]) isInteger & ran.
        self assert: Time nanosecondClockValue >= before.
        self assert: (DateAndTime fromSeconds: Time totalSeconds) year > 2020
    ]
]
