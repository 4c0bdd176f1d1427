"Compiled code meets what it was not compiled for, and carries on as the interpreter would."
Object subclass: Pair [
    | left right |
    Pair class >> of: a and: b [ ^self new setLeft: a right: b ]
    setLeft: a right: b [ left := a. right := b ]
    sum [ ^left + right ]
    right: b [ right := b ]
]
Object subclass: Work [
    sumOf: a and: b [ ^(Pair of: a and: b) sum ]
    total: numbers [
        | total |
        total := 0.
        numbers do: [:each | total := total + each].
        ^total
    ]
    firstOver: limit in: numbers [ numbers do: [:each | each > limit ifTrue: [^each]]. ^nil ]
    shared: x [
        | pair same |
        same := pair := Pair of: 1 and: 2.
        pair right: x * 2.
        ^same sum
    ]
    divide: a by: b [ ^{a // b. a \\ b. a // 7. a \\ 7. a rem: 7. a quo: 7. a // 8. a \\ 8} ]
]
work := Work new.
1 to: 15000 do: [:i |
    work sumOf: i and: 1; total: #(1 2 3); firstOver: 1 in: #(1 2 3); shared: i; divide: i by: 3].

(work sumOf: SmallInteger maxVal and: 1) printNl. "=> 4611686018427387904"
(work total: #(1 2 0.5 4)) printNl. "=> 7.5"
(work firstOver: 2 in: #(1 2.5 3)) printNl. "=> 2.5"
(work shared: 1/4) printNl. "=> (3/2)"
(work divide: -20 by: 3) printNl. "=> #(-7 1 -3 1 -6 -2 -3 4)"
(work divide: SmallInteger minVal by: 1) third printNl. "=> -658812288346769701"
([work divide: 1 by: 0] on: ZeroDivide do: [:e | #zero]) printNl. "=> #zero"

"A Float that lives in a register outgrows the immediate range, and then the finite one."
[| x | x := 1.0. 1 to: 30000 do: [:i | x := x * 1.5]. x] value printNl. "=> Float infinity"
[| x | x := 1.0. 1 to: 1060 do: [:i | x := x / 2]. x = (2 raisedTo: -1060)] value printNl. "=> true"

"One send meets integers, Floats, and Floats too large to be immediate, in each order."
Object subclass: Mixer [ add: a to: b [ ^a + b ] ]
numbers := #(1 0.5 1.0e100).
sums := Array new: 9.
0 to: 179999 do: [:i |
    sums at: i // 20000 + 1 put: (Mixer new add: (numbers at: i // 60000 + 1) to: (numbers at: i // 20000 \\ 3 + 1))].
sums printNl. "=> #(2 1.5 1.0e100 1.5 1.0 1.0e100 1.0e100 1.0e100 2.0e100)"

"Negation changes the sign of a NaN too, and a shift's count may have no negation."
Object subclass: Edges [
    negate: x [ ^x negated ]
    shift: x by: n [ ^n >= 0 ifTrue: [0] ifFalse: [(x bitShift: n) + (0 - n)] ]
]
1 to: 30000 do: [:i | Edges new negate: 1.5; shift: 5 by: -1; shift: 5 by: -100].
((Edges new negate: Float nan) == Float nan negated) printNl. "=> true"
(Edges new shift: 5 by: SmallInteger minVal) printNl. "=> 4611686018427387904"

"A variable that holds a large Float holds one object."
Object subclass: Keys [
    finds: x [ | keys key | keys := IdentityDictionary new. key := x * x. keys at: key put: 1. ^keys includesKey: key ]
    shares: x and: y [ | one other | one := other := x * x. y + 1. ^one == other ]
]
1 to: 30000 do: [:i | Keys new finds: 1.5; shares: 1.5 and: 1].
(Keys new finds: 1.0e30) printNl. "=> true"
(Keys new shares: 1.0e30 and: 1/2) printNl. "=> true"
