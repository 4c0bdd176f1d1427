"Compiled code switches between processes and coroutines by itself, and leaves the rarer cases to the scheduler."
"no-stress: it switches until the code is hot"
"flags: --max-stack 4M"
Object subclass: Work [
    pass: from to: to times: count noting: aBlock [ count timesRepeat: [from wait. aBlock value. to signal] ]
    at: depth do: aBlock [ ^depth = 0 ifTrue: [aBlock value] ifFalse: [(self at: depth - 1 do: aBlock) yourself] ]
    sumOf: generator count: count [ | sum | sum := 0. count timesRepeat: [sum := sum + generator next]. ^sum ]
    naturals [ ^Generator inject: 1 into: [:n | n + 1] ]
    ringOf: priorities [
        "Answers whether a token went round in order, with garbage made on the way."
        | gates log done |
        gates := priorities collect: [:each | Semaphore new].
        log := OrderedCollection new.
        done := Semaphore new.
        priorities keysAndValuesDo: [:index :priority |
            [
                self pass: (gates at: index) to: (gates atWrap: index + 1) times: 20000 noting: [log add: {index}].
                done signal] forkAt: priority].
        gates first signal.
        priorities size timesRepeat: [done wait].
        ^(log collect: #first) asArray = ((0 to: priorities size * 20000 - 1) collect: [:i | i \\ priorities size + 1])
    ]
]
work := Work new.

(work ringOf: #(40 40)) displayNl. "=> true"
(work ringOf: #(40 40 40 40 40)) displayNl. "=> true"
(work ringOf: #(40 41 40 39 39)) displayNl. "=> true"

"Those that yield, and those that wait at one semaphore, run in the order in which they came."
log := OrderedCollection new.
done := Semaphore new.
1 to: 4 do: [:id | [20000 timesRepeat: [log add: id. Processor yield]. done signal] fork].
4 timesRepeat: [done wait].
(log asArray = ((0 to: 79999) collect: [:i | i \\ 4 + 1])) displayNl. "=> true"

log := OrderedCollection new.
gate := Semaphore new.
1 to: 4 do: [:id | [work pass: gate to: done times: 20000 noting: [log add: id]] fork].
Processor yield.
20000 timesRepeat: [4 timesRepeat: [gate signal]. 4 timesRepeat: [done wait]].
(log asArray = ((0 to: 79999) collect: [:i | i \\ 4 + 1])) displayNl. "=> true"

"A signal cancels the alarm of a timed wait."
timeouts := 0.
[20000 timesRepeat: [(gate waitTimeoutSeconds: 100) ifTrue: [timeouts := timeouts + 1]. done signal]] fork.
20000 timesRepeat: [gate signal. done wait].
timeouts displayNl. "=> 0"

"Processes that only switch still hear of a timeout, a termination and a more urgent process."
partner := [[work pass: gate to: done times: 1e15 truncated noting: []] ensure: ['unwound' displayNl]] fork.
urgent := false.
[(Delay forMilliseconds: 20) wait. urgent := true] forkAt: 50.
[urgent] whileFalse: [gate signal. done wait].
([[gate signal. done wait] repeat] valueWithin: 20 milliSeconds onTimeout: [#late]) displayNl. "=> late"
partner terminate. "=> unwound"

"A coroutine may yield from any depth, to a reader at any depth."
(work sumOf: work naturals count: 50000) displayNl. "=> 1250025000"
deep := Generator on: [:out | 0 to: 399 do: [:i | work at: i * 20 do: [1 to: 100 do: [:n | out yield: n]]]].
(work at: 5000 do: [work sumOf: deep count: 40000]) displayNl. "=> 2020000"

"It sees the handlers of whichever reader has resumed it, in whichever process."
asking := Generator on: [:out | [out yield: Notification signal] repeat].
sums := Array new: 2.
1 to: 2 do: [:id |
    [
        | sum |
        sum := 0.
        20000 timesRepeat: [
            sum := sum + ([asking next] on: Notification do: [:note | note resume: id]).
            Processor yield].
        sums at: id put: sum.
        done signal] fork].
[sums includes: nil] whileTrue: [done wait].
sums printNl. "=> #(20000 40000)"

"Coroutines that resume one another without end overflow the stack."
nest := nil.
nest := [Generator on: [:out | out yield: 0; yield: (nest value next; next)]].
([nest value next; next] on: StackOverflow do: [:error | #overflow]) displayNl. "=> overflow"
