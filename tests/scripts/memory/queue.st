"Elements that pass through a long queue die young: no discarded array keeps them."
"no-stress: it measures what is tenured"
ObjectMemory currentMemoryPolicy pauseGoal: 1 seconds.
queue := OrderedCollection new.
1 to: 100 do: [:i | queue addLast: i; removeFirst].
1 to: 2000000 do: [:i | queue addLast: {i}. queue size > 12000 ifTrue: [queue removeFirst]].
queue first printNl. "=> #(1988001)"
(ObjectMemory current tenuredBytes < 8000000) printNl. "=> true"
