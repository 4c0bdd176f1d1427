"Objects die under compiled code as they do in the interpreter."
"no-stress: it allocates until the collector runs"
Object subclass: Holder [
    | target |
    Holder class >> ofGarbage [ ^self new target: Object new; makeWeak ]
    target [ ^target ]
    target: x [ target := x ]
    wait [ [target notNil] whileTrue: [Array new: 100] ]
    weakCopy [ ^self makeWeak; copy ]
]
Object subclass: Work [
    waitFor: holder [ [holder target notNil] whileTrue: [Array new: 100] ]
    waitInArray: isReal [
        | array |
        array := Array new: 1.
        array at: 1 put: (isReal ifTrue: [Object new]); makeWeak.
        [(array at: 1) notNil] whileTrue: [Array new: 100]
    ]
    useGlobals [ ^Big size + Gone new yourself basicSize ]
    replace: weak collecting: collects [
        | x |
        x := Array new: 3.
        weak at: 1 put: x.
        x := self isCleared: weak collecting: collects.
        ^x
    ]
    isCleared: weak collecting: collects [ collects ifTrue: [ObjectMemory garbageCollect]. ^weak first isNil ]
]
work := Work new.

"A loop that makes nothing but garbage brings on a collection."
weak := WeakArray with: Object new.
[weak first notNil] whileTrue: [Object new].
'collected' displayNl. "=> collected"

"A loop does not hold on to what it reads from a weak slot."
work waitFor: Holder ofGarbage.
30000 timesRepeat: [work waitFor: Holder new makeWeak].
work waitFor: Holder ofGarbage.
30000 timesRepeat: [Holder new wait].
Holder ofGarbage wait.
1 to: 30000 do: [:i | work waitInArray: i \\ 29999 = 1].
'cleared' displayNl. "=> cleared"

"An object is weak from the moment that it is made so."
((1 to: 30000) allSatisfy: [:i | Holder new weakCopy isWeak]) printNl. "=> true"

"A variable holds its object until the assignment."
1 to: 30000 do: [:i | work replace: (WeakArray new: 1) collecting: i = 1].
(work replace: (WeakArray new: 1) collecting: true) printNl. "=> false"

"Code does not keep a variable or a class that has been removed."
Smalltalk at: #Big put: (Array new: 10).
Object subclass: Gone [ ]
weak := WeakArray with: Big with: Gone.
30000 timesRepeat: [work useGlobals].
Smalltalk removeKey: #Big.
Gone removeFromSystem.
ObjectMemory garbageCollect.
weak asArray printNl. "=> #(nil nil)"
