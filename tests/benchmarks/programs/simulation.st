"Two simulations: a bank's queues, event by event, and a flock, step by step."
Object subclass: Agenda [
    | events now count |

    initialize [
        events := Heap sortBlock: [:a :b | a first < b first or: [a first = b first and: [a second <= b second]]].
        now := count := 0
    ]
    now [ ^now ]
    after: delay do: aBlock [ events add: {now + delay. count := count + 1. aBlock} ]
    run [
        [events isEmpty] whileFalse: [| event |
            event := events removeFirst.
            now := event first.
            event last value]
    ]
]

Object subclass: Teller [
    | bank line |

    bank: aBank [
        bank := aBank.
        line := OrderedCollection new
    ]
    load [ ^line size ]
    join [
        line addLast: bank agenda now.
        line size = 1 ifTrue: [self serve]
    ]
    serve [
        bank noteWait: bank agenda now - line first.
        bank agenda after: (bank dice roll: 80) do: [
            line removeFirst.
            line ifNotEmpty: [self serve]]
    ]
]

Object subclass: Bank [
    | agenda dice tellers waits |

    initialize [
        agenda := Agenda new.
        dice := Dice new.
        tellers := (1 to: 8) collect: [:each | Teller new bank: self].
        waits := Bag new
    ]
    agenda [ ^agenda ]
    dice [ ^dice ]
    noteWait: time [ waits add: time // 10 ]
    admit: count [
        count = 0 ifTrue: [^self].
        (tellers detectMin: [:each | each load]) join.
        agenda after: (dice roll: 10) do: [self admit: count - 1]
    ]
    report [ ^'closed at {1}, {2} served at once' format: {agenda now. waits occurrencesOf: 0} ]
]

Object subclass: Bird [
    | position velocity |

    position [ ^position ]
    velocity [ ^velocity ]
    placeWith: dice [
        position := (dice roll: 400) asFloat @ (dice roll: 400) asFloat.
        velocity := ((dice roll: 9) - 5) asFloat @ ((dice roll: 9) - 5) asFloat
    ]
    steerAmong: flock [
        | near center heading |
        near := flock select: [:each | each ~~ self and: [(each position dist: position) < 40]].
        near isEmpty ifTrue: [^self].
        center := (near inject: 0 @ 0 into: [:sum :each | sum + each position]) / near size.
        heading := (near collect: [:each | each velocity]) sum / near size.
        velocity := velocity + (center - position * 0.01) + (heading - velocity * 0.05)
    ]
    move [
        position := position + velocity.
        (position x between: 0 and: 400) ifFalse: [velocity := velocity x negated @ velocity y].
        (position y between: 0 and: 400) ifFalse: [velocity := velocity x @ velocity y negated]
    ]
]

bank := Bank new.
bank admit: 600000 * Scale.
bank agenda run.
bank report displayNl.

dice := Dice new.
flock := (1 to: 200) collect: [:each | Bird new placeWith: dice].
300 * Scale timesRepeat: [
    flock do: [:each | each steerAmong: flock].
    flock do: #move].
(flock sum: [:each | each position x]) floor printNl.
