Object subclass: LocalVariable [
    | name register from to isBoxed isCaptured |
    <comment: 'I say where an argument or a temporary is while its code runs. One that a block has captured is a copy,
unless the program changes it afterwards: then all who have it share a box.'>

    LocalVariable class >> allIn: code capturing: count [
        ^code localParts collect: [:parts |
            self new setParts: parts captured: (parts second between: code numArgs + 1 and: code numArgs + count)]
    ]

    setParts: parts captured: aBoolean [
        name := parts first.
        register := parts second.
        from := parts third.
        to := parts fourth.
        isBoxed := parts fifth.
        isCaptured := aBoolean
    ]

    name [ ^name ]
    register [ ^register ]
    isBoxed [ ^isBoxed ]
    isCaptured [ ^isCaptured ]
    existsAt: index [ ^from <= index and: [index < to] ]
    firstIndex [ ^from ]
]
