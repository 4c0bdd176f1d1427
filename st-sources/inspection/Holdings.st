HeapTool subclass: Holdings [
    | holdings |
    <comment: 'I am a list of Holdings, the largest first, and print as a table.'>

    Holdings class [
        largest: count [ ^self largest: count asker: true ]
        ofInstancesOf: aClass [
            "The 100 largest groups."
            ^self new setHoldings: ((self group: aClass limit: 100 ignoring: self noise asker: true) collect: [:each |
                Holding path: (HeapPath fromParts: each first) instances: each second bytes: each third])
        ]

        "Private"
        largest: count asker: hasAsker [
            | found |
            (count isInteger and: [count between: 0 and: 1000])
                ifFalse: [^InvalidArgument signal: 'Ask for 0 to 1000 retainers, not ' , count shortPrintString].
            found := self rank: self containers limit: count ignoring: self noise asker: hasAsker.
            ^self new setHoldings: (found collect: [:each |
                (Holding of: each first path: (HeapPath fromParts: each second)
                    retaining: (HeapCensus fromRows: each third)) origin: each last])
        ]
        rank: containers limit: count ignoring: noise asker: hasAsker [
            <primitive: 'largestRetainers' error: why>
            ^self refuse: why
        ]
        group: aClass limit: count ignoring: noise asker: hasAsker [
            <primitive: 'pathsToInstances' error: why>
            ^self refuse: why
        ]
    ]

    setHoldings: anArray [ holdings := anArray ]

    asArray [ ^holdings ]
    size [ ^holdings size ]
    isEmpty [ ^holdings isEmpty ]
    at: index [ ^holdings at: index ]
    first [ ^holdings first ]
    do: aBlock [ holdings do: aBlock ]
    collect: aBlock [ ^holdings collect: aBlock ]
    detect: aBlock [ ^holdings detect: aBlock ]

    printOn: aStream [
        self isEmpty ifTrue: [^aStream nextPutAll: 'No objects'].
        self
            printTable: #(('Objects' 'Bytes' 'Held by')) , (self collect: [:each |
                {each instances asStringWithCommas. each bytes asStringWithCommas. each description}])
            on: aStream
    ]
]
