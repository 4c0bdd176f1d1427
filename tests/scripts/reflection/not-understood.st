"An object with no doesNotUnderstand: still gets an error, and a superclass cannot be made to go round."
try := [:block | (block on: Error do: [:error | error messageText]) displayNl].
nil subclass: Bare [ ].
try value: [Bare basicNew foo]. "=> Not understood: foo"

Object subclass: Parent [ ].
Parent subclass: Child [ ].
try value: [Parent superclass: Child]. "=> Parent cannot inherit from itself"
try value: [Parent superclass: Parent class]. "=> A superclass must be a class"

ProtoObject removeSelector: #doesNotUnderstand:.
3 foo
"stderr: MessageNotUnderstood: Not understood: foo" "exit: 1"
