Object subclass: Announcement [
    <comment: 'I am an event that an Announcer delivers to those who subscribed to my class or a superclass of it.'>

    Announcement class >> asAnnouncement [ ^self new ]
    Announcement class >> handles: anAnnouncement [ ^anAnnouncement isKindOf: self ]
    Announcement class >> , other [ ^(ExceptionSet new add: self) , other ]
    Announcement class >> - other [ ^(ExceptionSet new add: self) - other ]

    asAnnouncement [ ^self ]
]
