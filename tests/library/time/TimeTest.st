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
    testFormsOfAMoment [
        #('20270115T134510Z' '2027-015T13:45:10Z' '2027015T144510+01' '2027-W02-5T13:45:10Z' '2027W025T124510−0100'
            '15/Jan/2027:06:45:10 -0700' 'Fri, 15 Jan 2027 13:45:10 GMT' 'January 15, 2027 at 1:45:10 pm UTC'
            '15.1.2027, 15:45:10 GMT+2')
            do: [:each |
                self assert: each asDateAndTime asUTC printString equals: '2027-01-15T13:45:10+00:00'.
                self assert: (DateAndTime readFrom: (each , ' INFO') readStream) equals: each asDateAndTime].
        #('2027-01-15T13:45:10,5Z' '2027-01-15T13:45:10.5' '2027-01-15T13:45,5Z' '2027-01-15T13:45:30'
            '2027-01-15T13,755Z' '2027-01-15T13:45:18' '2027-12-31T24:00Z' '2028-01-01T00:00:00'
            '2017-01-01T00:59:60+01:00' '2016-12-31T23:59:59.999999999' '2020-W53-7T00Z' '2021-01-03T00:00:00'
            '2027-12-31T23:59:59.9999999999Z' '2027-12-31T23:59:59.999999999')
            pairsDo: [:text :meant | self assert: text asDateAndTime asUTC printString equals: meant , '+00:00'].
        self assert: {'P1DT2H30M' asDuration. '-PT0,5S' asDuration} equals: {26.5 hours. -0.5 seconds}
    ]

    testNothingOfAMomentIsDropped [
        #('2027-01-15 13:45 PST' '2027-01-15 13.45' '2027-01-15_13:45' '2027-01-15T12:00:60Z' '2027-W53-1'
            '2027-01-15T')
            do: [:each | self should: [DateAndTime readFrom: each] raise: InvalidArgument].
        #('2027-01-15 13.45' '2027-01-15T13h45' '2027-01-15_13:45' '2027-01-15/13:45')
            do: [:each | self should: [DateAndTime readFrom: each readStream] raise: InvalidArgument].
        self should: [Time readFrom: '13:45+02:00'] raise: InvalidArgument.
        self should: ['P1M' asDuration] raise: InvalidArgument.
        self should: [Date readFrom: '3.4.05' pattern: 'd.m.y'] raise: InvalidArgument.
        self assert: (DateAndTime readFrom: '2027-01-15,12' readStream) hour equals: 0.
        self assert: '2027-02-01' asDate ddmmyyyy asDate yyyymmdd equals: '2027-02-01'
    ]
]
