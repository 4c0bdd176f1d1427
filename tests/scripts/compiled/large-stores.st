"New objects that compiled code stores into a large Array outlive a scavenge, even if their slots shift first."
"no-stress: it stores until the code is hot"
"flags: --verify-heap"
slots := Array new: 20000.
1 to: 19990 do: [:index |
    slots at: 1 put: {index}.
    slots replaceFrom: 2 to: index + 1 with: slots startingAt: 1.
    slots at: 1 put: nil.
    index \\ 2500 = 0 ifTrue: [ObjectMemory scavenge]].
ObjectMemory scavenge.
(((slots copyFrom: 2 to: 19991) collect: #first) = (19990 to: 1 by: -1) asArray) displayNl. "=> true"
