"What stands for an object in JSON, where it is not plain data itself."
Object extend [
    jsonValue [ "A Dictionary, an Array or any other object that Json can write in my place." ^self refuseJson ]

    "Private"
    refuseJson [ ^JsonError signal: self shortPrintString , ' has no form in JSON; its class could define jsonValue' ]
    jsonKey [
        | value |
        value := self jsonValue.
        ^value isString ifTrue: [value] ifFalse: [JsonError signal: self shortPrintString , ' cannot be a key in JSON']
    ]
]

Collection extend [ jsonValue [ ^Array withAll: self ] ]
Character extend [ jsonValue [ ^self asString ] ]
Fraction extend [ jsonValue [ ^self asFloat ] ]
Association extend [ jsonValue [ ^Dictionary new at: key put: value; yourself ] ]
UUID extend [ jsonValue [ ^self asString ] ]
Date extend [ jsonValue [ ^self yyyymmdd ] ]
Time extend [ jsonValue [ ^self print24 ] ]
DateAndTime extend [ jsonValue [ ^self printString ] ]

String extend [ jsonValue [ ^String withAll: self ] ]

Float extend [
    "Private"
    refuseJson [ ^JsonError signal: self printString , ' has no form in JSON' ]
]

Number extend [
    "Private"
    jsonKey [ ^Json print: self ]
]

Boolean extend [
    "Private"
    jsonKey [ ^self printString ]
]

Dictionary extend [
    jsonValue [
        | plain |
        plain := Dictionary new: self size.
        self keysAndValuesDo: [:key :value | | name |
            name := key jsonKey.
            (plain includesKey: name)
                ifTrue: [^JsonError signal: 'Two keys would both be ' , name printString , ' in JSON'].
            plain at: name put: value].
        ^plain
    ]
]
