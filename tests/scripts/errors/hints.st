"A report names the place, shows it, and suggests what was meant."
Object subclass: Shop [
    | items |
    total [ ^#(1 2) inject: 0 into: [:sum :each | sum + itmes] ]
    stock [ ^stock ]
]
stock := 3.
{[Shop new total]. [Shop new stock]. [#(1) isEmtpy]. [Ordercollection new]. [3 abs
    Transcript cr]} do: [:each | each fork].
Processor yield.
"stderr: hints.st:4:57: UndefinedVariable: itmes is not defined"
"stderr: Did you mean items?"
"stderr: [] in Shop>>total ("
"stderr: Methods do not see top-level variables"
"stderr: Did you mean #isEmpty?"
"stderr: Did you mean OrderedCollection?"
"stderr: Is a period missing before Transcript?"
"exit: 1"
