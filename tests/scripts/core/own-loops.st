"A file that defines a counting loop's selector reaches that method. Code from elsewhere is told why it does not."
Object subclass: Page [
    to: last do: aBlock [ aBlock value: 'own to:do:' ]
    to: last by: step do: aBlock [ aBlock value: 'own to:by:do:' ]
    timesRepeat: aBlock [ 'own timesRepeat:' displayNl ]
]
Page new timesRepeat: [nil]. "=> own timesRepeat:"
Page new to: 3 do: [:each | each displayNl]. "=> own to:do:"
Page new to: 3 by: 2 do: [:each | each displayNl]. "=> own to:by:do:"

complaintAbout := [:code | [Smalltalk evaluate: code] on: Error do: [:error | error description displayNl]].
complaintAbout value: 'Page new timesRepeat: []'.
"=> The compiler inlined this loop, so Page>>timesRepeat: is not reached; write yourself after the block"
complaintAbout value: 'Page new to: 3 do: [:each | ]'.
"=> The compiler inlined this loop, so Page>>to:do: is not reached; write yourself after the block"
complaintAbout value: 'Page new timesRepeat: [] yourself'. "=> own timesRepeat:"
complaintAbout value: 'nil to: 3 do: [:each | ]'. "=> nil does not understand #to:do:"
complaintAbout value: 'nil timesRepeat: []'. "=> #timesRepeat: needs a number, not nil"
complaintAbout value: '$a to: $b do: [:each | each print]. 0 printNl'. "=> $a$b0"
