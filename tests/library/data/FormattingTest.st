TestCase subclass: FormattingTest [
    <comment: 'The expected texts are those of Python, and of date.'>

    testNumbers [
        #(3.14159 '.2f' '3.14'  -3.14159 '08.2f' '-0003.14'  1234567.891 ',.1f' '1,234,567.9'  1234567 '_' '1_234_567'
          42 '+6d' '   +42'  42 '*<5' '42***'  7 '^4' ' 7  '  255 '#06x' '0x00ff'  5 'b' '101'  0.256 '.1%' '25.6%'
          12345.678 '.2e' '1.23e+04'  0.00001234 '.3' '1.23e-05'  2.5 '6'
              '   2.5'  -0.0 '.1f' '-0.0'  19.99s2 '7' '  19.99'
          12345678901234567890123 '.1f' '12345678901234567890123.0')
            groupsOf: 3 atATimeDo: [:number :specification :text |
                self assert: (number formatted: specification) equals: text].
        self should: [2.5 formatted: 'd'] raise: InvalidArgument; should: [1 formatted: 'q'] raise: InvalidArgument
    ]
    testTemplates [
        self assert: ('{1:<6}|{1:.2}|{2:>4}|{3:.3f}|{4:%d %b}' format: {'héllo'. nil. 1 / 3. '2024-02-09' asDate})
            equals: 'héllo |hé| nil|0.333|09 Feb'.
        self assert: ('{a:b} {n:03}' format: {'a:b' -> 1. 'n' -> 7} asDictionary) equals: '1 007'
    ]
    testDatePatterns [
        | moment |
        moment := '2027-01-03T00:04:05.06-03:30' asDateAndTime.
        self assert: (moment formatted: '%F %T.%L %z|%a %A %b %B|%-d %e %j %y|%I %p|%G-W%V-%u %w|%s %%F')
            equals: '2027-01-03 00:04:05.060 -0330|Sun Sunday Jan January|3  3 003 27|12 AM|2026-W53-7 0|1798947245 %F'.
        #('%Y%m%d%H%M%S.%f%z' '%a, %e %B %y %I:%M:%S.%L %p %z') do: [:pattern |
            self assert: (DateAndTime fromString: (moment formatted: pattern) format: pattern) equals: moment].
        self assert: (Date fromString: '1/2/2027' format: '%d/%m/%Y') equals: '2027-02-01' asDate.
        #('30/02/2027' '1/2/2027 x')
            do: [:each | self should: [Date fromString: each format: '%d/%m/%Y'] raise: InvalidArgument].
        self should: [Time noon formatted: '%Y'] raise: InvalidArgument
    ]
]
