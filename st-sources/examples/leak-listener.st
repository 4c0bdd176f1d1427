"A listener that is never removed: each Window signs up with the Registry, and closing it forgets to sign off.

    tenure --heap-report heap.html st-sources/examples/leak-listener.st [WINDOWS]"

Object subclass: Registry [
    <comment: 'I tell my listeners when the theme changes.'>
    Listeners := OrderedCollection new.

    Registry class >> add: aListener [ Listeners add: aListener ]
    Registry class >> remove: aListener [ Listeners remove: aListener ]
]

Object subclass: Document [
    | lines |
    <comment: 'I am some text.'>

    initialize [ lines := (1 to: 40) collect: [:each | 'This is line ' , each printString] ]
]

Object subclass: Window [
    | model |
    <comment: 'I show a Document.'>

    open [
        model := Document new.
        Registry add: self
    ]
    close [ "The leak: there is no Registry remove: self here." ]
]

before := HeapCensus take.
(Smalltalk arguments at: 1 ifAbsent: ['100']) asInteger timesRepeat: [Window new open; close].

'What has grown?' displayNl.
(HeapCensus take - before) userClasses printNl.
"=> What has grown?"
"=> Instances   Bytes  Class"
"=>      +100  +1,600  Document"
"=>      +100  +1,600  Window"
"=>      +200  +3,200  in all"

'Who holds a Document?' displayNl.
path := Document instancesByPath first object pathFromRoots.
path printNl.
"=> Who holds a Document?"
"=> Registry class.Listeners -> an OrderedCollection[1] -> a Window.model"

'What would go if the Registry let go of its listeners?' displayNl.
path first freedIfCut userClasses printNl.
"=> What would go if the Registry let go of its listeners?"
"=> Instances  Bytes  Class"
"=>       100  1,600  Document"
"=>       100  1,600  Window"
"=>       200  3,200  in all"
