Announcement subclass: Knock [ ]
Knock subclass: LoudKnock [ ]

TestCase subclass: AnnouncerTest [
    testSubscribersHearTheirKindsInOrderUntilTheyLeave [
        | announcer heard first |
        announcer := Announcer new.
        heard := OrderedCollection new.
        first := announcer when: Knock - LoudKnock do: [heard add: #soft] for: self.
        announcer when: Knock send: #add: to: heard.
        announcer when: LoudKnock do: [:knock :source | source unsubscribe: heard] for: self.
        announcer announce: Knock; announce: Announcement; announce: LoudKnock new; announce: LoudKnock.
        self assert: (heard collect: #class) asArray equals: {Symbol. Knock. LoudKnock}.
        announcer removeSubscription: first.
        self assert: {announcer numberOfSubscriptions. announcer hasSubscriber: heard} equals: #(1 false)
    ]
    testUnsubscribingLeavesOthersAlone [
        | source heard kept |
        source := Announcer new.
        heard := OrderedCollection new.
        kept := #(a b a c) collect: [:name | source when: Announcement do: [heard add: name] for: name].
        source unsubscribe: #a; unsubscribe: #z; removeSubscription: kept last; removeSubscription: kept first.
        source announce: Announcement.
        self assert: heard asArray equals: #(b).
        self assert: (#(a b c) select: [:each | source hasSubscriber: each]) equals: #(b)
    ]
]
