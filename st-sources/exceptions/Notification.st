Exception subclass: Notification [
    <comment: 'I tell of something that needs no answer. Unhandled, my signal answers nil.'>

    defaultAction [ ^nil ]
]
