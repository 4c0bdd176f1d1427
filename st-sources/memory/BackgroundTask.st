Object subclass: BackgroundTask [
    | name priority action isScheduled |
    <comment: 'I am work that a collection leaves for Smalltalk. Each time I run in a new process, so I cost nothing
until I am needed, and one run that blocks or is terminated does not prevent the next.'>

    BackgroundTask class >> named: aString priority: anInteger do: aBlock [
        ^self new setName: aString priority: anInteger action: aBlock
    ]
    BackgroundTask class >> report: anError in: place [
        "The program did not ask for this work just then, so it goes on."
        Smalltalk report: anError.
        Smalltalk diagnostics nextPutAll: '  (in ' , place , '; the program goes on)'; nl; flush
    ]

    setName: aString priority: anInteger action: aBlock [
        name := aString.
        priority := anInteger.
        action := aBlock.
        isScheduled := false
    ]

    schedule [
        isScheduled ifTrue: [^self].
        isScheduled := true.
        [isScheduled := false. self guard: action] forkAt: priority named: name
    ]
    guard: aBlock [ aBlock on: Error do: [:error | BackgroundTask report: error in: name] ]
]
