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
]
