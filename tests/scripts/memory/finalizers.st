collect := [ObjectMemory globalGarbageCollect. Processor finalizeCycle].

"The object is intact, a block may refer to it, and each registration is told."
[| object |
object := OrderedCollection with: 1 with: 2.
object onFinalizeDo: [:it | it last printNl]; onFinalizeDo: [object first printNl]] value.
collect value. collect value.
"=> 2" "=> 1"

"An error in one stops no other."
count := 0.
3 timesRepeat: [Object new onFinalizeDo: [count := count + 1. 1 / 0]; onFinalizeDo: [count := count + 1]].
collect value.
count printNl. "=> 6" "stderr: a finalizer" "stderr: ZeroDivide"

"Nor does one that ends its process."
count := 0.
3 timesRepeat: [Object new onFinalizeDo: [count := count + 1. Processor activeProcess terminate]].
ObjectMemory globalGarbageCollect.
Processor yield.
count printNl. "=> 3"

Object subclass: Phoenix [
    Lives := 0.
    Phoenix class >> lives [ ^Lives ]
    finalize [ (Lives := Lives + 1) < 3 ifTrue: [self addToBeFinalized] ]
]
Phoenix new addToBeFinalized.
(1 to: 5) do: [:each | collect value].
Phoenix lives printNl. "=> 3"

"A chain that is partly old is still found whole."
count := 0.
old := Object new onFinalizeDo: [count := count + 1]; yourself.
collect value.
{old} onFinalizeDo: [count := count + 1].
old := nil.
collect value.
count printNl. "=> 2"
