"What SQLite is given for a parameter."
Object extend [
    sqlValue [
        "Nil, an Integer, a Float, a String or a ByteArray."
        ^InvalidArgument
            signal: self shortPrintString , ' cannot be a parameter of SQL; its class could define sqlValue'
    ]
]

UndefinedObject extend [ sqlValue [ ] ]
String extend [ sqlValue [ ] ]
ByteArray extend [ sqlValue [ ^ByteArray withAll: self ] ]
Number extend [ sqlValue [ ] ]
Fraction extend [ sqlValue [ ^self asFloat ] ]
ScaledDecimal extend [ sqlValue [ ^self asFloat ] ]
Boolean extend [ sqlValue [ ^self ifTrue: [1] ifFalse: [0] ] ]
Character extend [ sqlValue [ ^self asString ] ]
UUID extend [ sqlValue [ ^self asString ] ]
Date extend [ sqlValue [ ^self yyyymmdd ] ]
Time extend [ sqlValue [ ^self print24 ] ]
DateAndTime extend [ sqlValue [ "In UTC, so that the texts sort as the moments do." ^self asUTC printString ] ]
