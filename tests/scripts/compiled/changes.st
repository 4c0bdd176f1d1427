"Classes and objects change under a compiled loop."
Object subclass: Counter [
    | count |
    initialize [ count := 0 ]
    step [ ^1 ]
    count [ ^count ]
    run: change [ 1 to: 30000 do: [:i | i = 29001 ifTrue: [change value]. count := count + self step]. ^count ]
]
(Counter new run: []) printNl. "=> 30000"
(Counter new run: [Counter compile: 'step ^2']) printNl. "=> 31000"
(Counter new run: [Counter instanceVariableNames: 'before count']) printNl. "=> 60000"

array := Array new: 4 withAll: 1.
[| sum held |
    sum := 0. held := array.
    1 to: 30000 do: [:i | i = 29001 ifTrue: [array become: (Array with: 10)]. sum := sum + held size + held first].
    sum] value printNl. "=> 156000"

text := 'abc' copy.
[| sum held |
    sum := 0. held := text.
    1 to: 30000 do: [:i | held at: 1 put: (i > 29000 ifTrue: [$λ] ifFalse: [$a]). sum := sum + (held at: 2) value].
    sum] value printNl. "=> 2940000"

"A loop that only reads sees what another process wrote."
stop := false.
[(Delay forMilliseconds: 20) wait. stop := true] forkAt: Processor userInterruptPriority.
[stop] whileFalse.
'stopped' displayNl. "=> stopped"

"And it sees a descriptor wake a process that is too lowly to run."
reader := [OSCommand run: #('sleep' '0.2')] forkAt: Processor userBackgroundPriority.
[reader isWaiting or: [reader isTerminated]] whileFalse: [(Delay forMilliseconds: 1) wait].
[reader queue class == DescriptorQueue] whileTrue.
'woken' displayNl. "=> woken"
