"Prints what Workers and object files cost, and the time of parallelCollect: as a part of that of collect:."
Object subclass: Collatz [
    Collatz class >> longestFrom: start [
        ^(start to: start + 19999) inject: 0 into: [:longest :each | longest max: (self stepsOf: each)]
    ]
    Collatz class >> stepsOf: start [
        | number steps |
        number := start.
        steps := 0.
        [number = 1] whileFalse: [
            number := number even ifTrue: [number // 2] ifFalse: [3 * number + 1].
            steps := steps + 1].
        ^steps
    ]
]

best := [:name :work | | least |
    least := ((1 to: 3) collect: [:each | Time millisecondsToRun: work]) min.
    ('{1} takes {2} ms' format: {name. least}) displayNl.
    least].

starts := 1 to: 3000000 by: 20000.
serial := best value: 'collect:' value: [starts collect: [:each | Collatz longestFrom: each]].
parallel := best value: 'parallelCollect:' value: [starts parallelCollect: [:each | Collatz longestFrom: each]].
('on {1} cores: {2}' format: {Smalltalk processorCount. (parallel / serial) asFloat round: 2}) displayNl.

best value: '100 Workers in turn' value: [100 timesRepeat: [(Worker run: [nil]) result]].
echo := Worker run: [:inbox | inbox do: [:each | inbox send: each]].
best value: '10,000 messages there and back' value: [1 to: 10000 do: [:each | echo send: each; next]].

records := (1 to: 300000)
    collect: [:each | Dictionary newFromPairs: {#id. each. #name. each printString. #at. each @ 0.5}].
best value: 'a Worker beside 300,000 records' value: [(Worker run: [nil]) result].
best value: 'saving them' value: [bytes := ObjectFile bytesFor: records].
best value: 'loading them' value: [ObjectFile fromBytes: bytes].
