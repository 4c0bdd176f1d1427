"The memory that a search backtracks in is bounded by the heap's limit, and is given back."
"flags: --max-heap 64M" "ulimit: 4000000" "no-stress: it measures resident memory"
megabytes := [('/proc/self/status' asFileReference lines detect: [:each | each beginsWith: 'VmRSS']) asInteger // 1024].
text := String new: 4000000 withAll: $a.
before := megabytes value.
([text matchesRegex: '(a|b)*'] on: RegexError do: [:error | error messageText first: 38]) displayNl.
"=> '(a|b)*': backtracking needs more than"
ObjectMemory globalGarbageCollect.
(megabytes value - before < 40) printNl. "=> true"
