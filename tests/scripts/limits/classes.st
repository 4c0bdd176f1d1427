"Classes work up to each limit, and are refused past it."
"no-stress: it fills the class table"
refusal := [:block | (block on: Error do: [:error | error messageText]) displayNl].
names := (1 to: 65535) collect: [:each | 'v' , each printString].

Object subclass: #Wide instanceVariableNames: (' ' join: names).
Wide compile: 'last v65535 := 3. ^v65535'.
Wide new last printNl. "=> 3"
refusal value: [Wide addInstVarName: 'more']. "=> Wide would have more than 65535 instance variables"

class := Object.
2 to: 1000 do: [:each | class := class subclass: 'Deep' , each printString].
class allSuperclasses size printNl. "=> 1000"
refusal value: [class subclass: #Deeper]. "=> Deeper would have more than 1000 superclasses"

classes := OrderedCollection new.
refusal value: [[classes add: Object newAnonymousSubclass] repeat]. "=> There are too many classes"
(classes size roundTo: 10000) printNl. "=> 130000"
classes := nil.
Object newAnonymousSubclass superclass printNl. "=> Object"
