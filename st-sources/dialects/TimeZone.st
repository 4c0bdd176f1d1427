Object subclass: TimeZone [
    | offset name abbreviation |
    <comment: 'I am a fixed offset from UTC with a name, as in Pharo and Squeak. I know nothing of summer time.'>

    TimeZone class [
        offset: aDuration name: name abbreviation: letters [
            ^self new setOffset: aDuration name: name abbreviation: letters
        ]
        local [ "As it is now." ^DateAndTime now timeZone ]
        default [ ^self offset: Duration zero name: 'Universal Time' abbreviation: 'UTC' ]
    ]

    setOffset: aDuration name: aString abbreviation: letters [
        offset := aDuration.
        name := aString.
        abbreviation := letters
    ]

    offset [ ^offset ]
    name [ ^name ]
    abbreviation [ ^abbreviation ]
    printOn: aStream [ aStream nextPutAll: 'a TimeZone('; nextPutAll: abbreviation; nextPut: $) ]
]
