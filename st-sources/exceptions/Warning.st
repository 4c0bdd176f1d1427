Notification subclass: Warning [
    <comment: 'I tell of something that a person should see. Unhandled, I am printed and the program goes on.'>

    defaultAction [
        Smalltalk diagnostics nextPutAll: self headline; nl; flush.
        ^nil
    ]
]
