Smalltalk require: 'lib/Tool.st'; require: 'lib/absent.st'. "!44 there is no file lib/absent.st"
Tool extend [ run [ ^2 ] ] "!15 Tool>>run is defined twice; the other is at Tool.st:1:25"
Tool new run
