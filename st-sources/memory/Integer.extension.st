Integer extend [
    asMemorySize [
        "As 512 bytes, 1.5 KB or 230 MB."
        | power amount |
        self abs < 1024 ifTrue: [^self printString , ' bytes'].
        power := self abs highBit - 1 // 10 min: 4.
        amount := self / (1024 raisedTo: power).
        ^(amount printShowingDecimalPlaces: (amount abs < 10) asBit) , ' ' , (#('KB' 'MB' 'GB' 'TB') at: power)
    ]
]
