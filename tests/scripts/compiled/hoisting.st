"A loop that makes no pass does nothing, even if its body could only fail."
Object subclass: Cell [ | content | content [ ^content ] content: x [ content := x ] ]
Object subclass: Work [
    sum: cell times: n [
        | i sum |
        i := sum := 0.
        [i < n] whileTrue: [sum := sum + cell content content. i := i + 1].
        ^sum
    ]
    share: x by: cell times: n [
        | i sum |
        i := sum := 0.
        [i < n] whileTrue: [sum := sum + (x // cell content). i := i + 1].
        ^sum
    ]
    sumOfNil: n [ ^self sum: Cell new times: n ]
    shareByZero: n [ ^self share: n + 5 by: (Cell new content: 0) times: n ]
]
work := Work new.
(work sum: (Cell new content: (Cell new content: 1)) times: 3) printNl. "=> 3"
(work share: 4 by: (Cell new content: 2) times: 3) printNl. "=> 6"
total := 0.
100000 timesRepeat: [total := total + (work perform: #sumOfNil: with: 0) + (work perform: #shareByZero: with: 0)].
total printNl. "=> 0"
([work shareByZero: 1] on: ZeroDivide do: [:e | #zero]) printNl. "=> #zero"
