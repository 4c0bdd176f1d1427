"A large object of the base image, here its table of symbols, leaves nothing behind in those that are made later."
"no-stress: it makes many symbols"
kept := (1 to: 40000) collect: [:each | ('s' , each printString) asSymbol].
2 timesRepeat: [[ObjectMemory collectStep] whileTrue].
((1 to: 4) allSatisfy: [:each | (Array new: 200000) allSatisfy: [:slot | slot isNil]]) printNl. "=> true"
