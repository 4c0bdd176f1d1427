"A fixed object stays fixed, with its values and its hash, when its class changes."
Object subclass: Pin [ | label | label [ ^label ] label: aString [ label := aString ] ]
pin := Pin new makeFixed. loose := Pin new.
pin label: 'kept' copy. hash := pin identityHash.
Object subclass: Pin [ | added label | ]
ObjectMemory scavenge; compactMemory.
{pin isFixedInMemory. loose isFixedInMemory. pin identityHash = hash. pin label} printNl. "=> #(true false true 'kept')"

"An old weak object that is made fixed hears of each loss once."
Object subclass: Watcher [
    | watched |
    watch: anObject [ watched := anObject ]
    elementExpired: index [ Told add: self ]
]
Told := OrderedCollection new.
watcher := Watcher new. watcher makeWeakAndNotify.
ObjectMemory globalGarbageCollect.
[watcher watch: Object new. watcher makeFixed] value.
ObjectMemory scavenge; globalGarbageCollect.
Processor finalizeCycle.
(Told collect: [:each | each == watcher]) asArray printNl. "=> #(true)"
