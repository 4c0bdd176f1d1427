Object subclass: Announcer [
    | subscriptions |
    <comment: 'I deliver Announcements to subscribers, in the order that they subscribed. I hold them strongly.'>

    initialize [ subscriptions := Set new ]

    when: kinds do: aBlock [ ^self when: kinds do: aBlock for: aBlock receiver ]
    when: kinds do: aBlock for: subscriber [
        ^subscriptions add: (AnnouncementSubscription new announcer: self kinds: kinds action: aBlock for: subscriber)
    ]
    when: kinds send: selector to: subscriber [
        ^self when: kinds for: subscriber do: [:announcement |
            subscriber perform: selector withEnoughArguments: {announcement. self}]
    ]
    when: kinds for: subscriber do: aBlock [ ^self when: kinds do: aBlock for: subscriber ]

    unsubscribe: subscriber [ subscriptions removeAllSuchThat: [:each | each subscriber == subscriber] ]
    removeSubscription: aSubscription [ subscriptions remove: aSubscription ifAbsent: [] ]
    hasSubscriber: subscriber [ ^subscriptions anySatisfy: [:each | each subscriber == subscriber] ]
    numberOfSubscriptions [ ^subscriptions size ]

    announce: announcementOrClass [
        | announcement |
        announcement := announcementOrClass asAnnouncement.
        subscriptions asArray do: [:each | each deliver: announcement].
        ^announcement
    ]
]
