"Pharo's, Squeak's and Cuis's names for numbers and time."

Number extend [
    ^ power [ ^self raisedTo: power ]
]

NumberParser class extend [
    on: stringOrStream [ ^self on: stringOrStream radix: 10 ]
]

Date extend [
    start [ ^self asDateAndTime ]
]

DateAndTime extend [
    DateAndTime class >> readTimezoneOffsetFrom: aStream [
        ^(TimeParser on: aStream) nextOffset ifNil: [self localOffset]
    ]
    DateAndTime class >> localTimeZone [ ^TimeZone local ]
    timeZone [ ^TimeZone offset: offset name: self timeZoneName abbreviation: self timeZoneAbbreviation ]
]
