Object subclass: Pet [
    | name age |
    Pet class >> named: aString [ name := aString ]
    Pet class >> age [ ^age ]
]
[Pet named: 'Rex'] on: UndefinedVariable do: [:error | error messageText displayNl].
"=> name cannot be assigned: a class method has no instance to hold it"
Pet age.
"stderr: A class method does not see instance variables"
"exit: 1"
