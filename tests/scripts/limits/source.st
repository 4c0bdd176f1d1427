"Source works up to each limit, and is refused past it."
"no-stress: its methods are huge"
list := [:count :prefix :suffix | ' ' join: ((1 to: count) collect: [:each | prefix , each printString , suffix])].
try := [:source | ([Smalltalk evaluate: source] on: SyntaxError do: [:error | error messageText]) displayNl].
nest := [:depth | (String new: depth withAll: $() , '7' , (String new: depth withAll: $))].

try value: (nest value: 250). "=> 7"
try value: (nest value: 100000). "=> code can be nested at most 256 levels deep"
try value: '[' , (list value: 255 value: ':a' value: '') , '| a255] valueWithArguments: (1 to: 255) asArray'. "=> 255"
try value: '[' , (list value: 256 value: ':a' value: '') , '| 1]'. "=> there can be at most 255 arguments"
try value: '|' , (list value: 990 value: 'v' value: '') , '| v990 := 5'. "=> 5"
try value: '|' , (list value: 1001 value: 'v' value: '') , '| 1'. "=> at most 1000 variables can be in scope"
try value: (String new: 50000001 withAll: $9). "=> a number can have at most 50000000 digits"

"More literals, blocks and jumps than 16 bits can count."
try value: '{' , (list value: 70000 value: '#s' value: '.') , '} last'. "=> s70000"
try value: '{' , (list value: 70000 value: '[' value: '].') , '} last value'. "=> 70000"
try value: '| n | n := 0. 3 timesRepeat: ['
    , (list value: 70000 value: '' value: ' odd ifTrue: [n := n + 1].') , ']. n'.
"=> 105000"
