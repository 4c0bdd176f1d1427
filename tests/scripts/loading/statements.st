"A statement's code is dropped once it has run, but not while it is running or its blocks are alive."
counter := [:start | | count | count := start. [count := count + 1]] value: 10.
method := thisContext method.
counter value printNl. "=> 11"
((Smalltalk evaluate: '(Smalltalk evaluate: ''1'') + (Smalltalk evaluate: ''2'')') + 4) printNl. "=> 7"
(method valueWithReceiver: nil arguments: #()) printNl. "=> top level"
gate := Semaphore new.
waiting := SourceLoader compileExpression: 'gate wait. 5 printNl'.
gate signal.
waiting valueWithReceiver: nil arguments: #(). "=> 5"
[waiting valueWithReceiver: nil arguments: #()] forkAt: 50.
Smalltalk garbageCollect.
gate signal. "=> 5"
