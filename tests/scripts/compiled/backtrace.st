"An error's report lists the methods that were inlined."
Object subclass: Layers [
    outer: x [ ^#(1 2) collect: [:each | self inner: x] ]
    inner: x [ ^(x isNil ifTrue: [self] ifFalse: [x]) perform: #abs ]
]
1 to: 30000 do: [:i | Layers new outer: i].
([Layers new outer: Object new] on: Error do: [:e | (e signalerContext stack collect: [:each | each selector]) first: 3])
    printNl. "=> #(#inner: #outer: #collect:)"
Layers new outer: Object new.
"stderr: Layers>>inner:" "stderr: [] in Layers>>outer:" "stderr: backtrace.st:4" "exit: 1"
