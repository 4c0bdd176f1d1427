Object subclass: Announcer [
    | subscriptions bySubscriber |
    <comment: 'I deliver Announcements to subscribers, in the order that they subscribed. I hold them strongly.'>

    initialize [
        subscriptions := Set new.
        bySubscriber := IdentityDictionary new
    ]

    when: kinds do: aBlock [ ^self when: kinds do: aBlock for: aBlock receiver ]
    when: kinds do: aBlock for: subscriber [
        | subscription |
        subscription := AnnouncementSubscription new announcer: self kinds: kinds action: aBlock for: subscriber.
        self fileBySubscriber: subscription.
        ^subscriptions add: subscription
    ]
    when: kinds send: selector to: subscriber [
        ^self when: kinds for: subscriber do: [:announcement |
            subscriber perform: selector withEnoughArguments: {announcement. self}]
    ]
    when: kinds for: subscriber do: aBlock [ ^self when: kinds do: aBlock for: subscriber ]

    unsubscribe: subscriber [ subscriptions removeAll: (bySubscriber removeKey: subscriber ifAbsent: [#()]) ]
    removeSubscription: aSubscription [
        | others |
        subscriptions remove: aSubscription ifAbsent: [^self].
        (others := bySubscriber at: aSubscription subscriber) remove: aSubscription.
        others isEmpty ifTrue: [bySubscriber removeKey: aSubscription subscriber]
    ]
    hasSubscriber: subscriber [ ^bySubscriber includesKey: subscriber ]
    numberOfSubscriptions [ ^subscriptions size ]

    announce: announcementOrClass [
        | announcement |
        announcement := announcementOrClass asAnnouncement.
        subscriptions asArray do: [:each | each deliver: announcement].
        ^announcement
    ]

    "Private"
    fileBySubscriber: aSubscription [
        (bySubscriber at: aSubscription subscriber ifAbsentPut: [Set new]) add: aSubscription
    ]
    fileAllBySubscriber [
        <migration>
        bySubscriber := IdentityDictionary new.
        subscriptions ifNotNil: [subscriptions do: [:each | self fileBySubscriber: each]]
    ]
]
