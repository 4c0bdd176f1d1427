Object subclass: Dice [
    | state |
    <comment: 'I give the same numbers as dice.js, so that a program and its twin work on the same data.'>

    initialize [ state := 42 ]
    roll: sides [
        state := state * 48271 \\ 2147483647.
        ^state \\ sides + 1
    ]
    pick: choices [ ^choices at: (self roll: choices size) ]
]

Smalltalk at: #Scale put: (Smalltalk arguments at: 1 ifAbsent: ['1']) asNumber.
