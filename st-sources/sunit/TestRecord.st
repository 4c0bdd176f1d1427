Object subclass: TestRecord [
    | subject seconds complaints |
    <comment: 'I am what a TestRunner has noted of one test, or of whatever else failed: its time, and what was said of
it.'>

    TestRecord class >> of: aTestOrClass [ ^self new setSubject: aTestOrClass ]

    setSubject: anObject [
        subject := anObject.
        seconds := 0.
        complaints := #()
    ]

    subject [ ^subject ]
    seconds [ ^seconds ]
    seconds: aNumber [ seconds := aNumber ]
    complaints [ "Each has a message as its key, and the whole report as its value." ^complaints ]
    addComplaint: text report: report [ complaints := complaints copyWith: text -> report ]
    isTest [ ^subject isKindOf: TestCase ]
    className [
        self isTest ifTrue: [^subject class globalName].
        ^subject isClass ifTrue: [subject globalName] ifFalse: ['tenure']
    ]
]
