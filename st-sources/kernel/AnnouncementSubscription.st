Object subclass: AnnouncementSubscription [
    | announcer kinds action subscriber |
    <comment: 'I am what one subscriber wants done when an Announcer has certain kinds of Announcement.'>

    announcer: anAnnouncer kinds: classes action: aBlock for: anObject [
        announcer := anAnnouncer.
        kinds := classes.
        action := aBlock.
        subscriber := anObject
    ]
    announcer [ ^announcer ]
    subscriber [ ^subscriber ]
    deliver: anAnnouncement [ (kinds handles: anAnnouncement) ifTrue: [action cull: anAnnouncement cull: announcer] ]
]
