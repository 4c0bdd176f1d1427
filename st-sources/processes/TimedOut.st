Error subclass: TimedOut [
    <comment: 'A wait lasted longer than it was allowed to.'>

    TimedOut class >> signalFor: what after: aDuration [
        | seconds |
        seconds := aDuration asDuration asSeconds.
        ^self signal: ('{1} took more than {2} s'
            format: {what. seconds isInteger ifTrue: [seconds] ifFalse: [seconds asFloat]})
    ]
]
