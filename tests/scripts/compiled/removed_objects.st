"A compiled frame does without an object, and other code then looks for it or changes its class."
Object subclass: Item [ | n | n [ ^n ] n: x [ n := x ] ]
Object subclass: Work [
    around: aBlock [ | item | item := Item new n: 3. ^aBlock value + item n ]
    assign: looks [ | x | x := 5. x := self peek: looks. ^x ]
    peek: looks [ ^looks ifTrue: [thisContext sender tempNamed: 'x'] ]
]
work := Work new.
blocks := {[1]. [2]. [3]}.
warmUp := [1 to: 40000 do: [:i | work perform: #around: with: (blocks at: i \\ 3 + 1); assign: i = 1]].

warmUp value.
(work assign: true) printNl. "=> 5"
(work around: [Item allInstances size]) printNl. "=> 4"
warmUp value.
(work around: [Item instanceVariableNames: 'a b n'. 0]) printNl. "=> 3"
