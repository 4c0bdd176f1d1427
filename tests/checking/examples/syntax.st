Object subclass: Account [
    | balance |
    check: amount [ amount > 0 ifFalse: [self error: 'negative' ] "!19 this '[' is never closed"
    withdraw: amount [ ^(balance - amount ] "!43 expected ')', but found ']'"
    "The methods after a broken one are still known, and still checked."
    name [ ^'unfinished ] "!13 this string is never closed"
    sum [ 1 + . ^self chek: 2 ] "!15 expected an expression, but found '.'" "!23 Account does not understand #chek:; did you mean #check:?"
    grow: amount [ amount := 1 ] "!20 cannot assign to the argument 'amount'"
]
sizes := #(1 2 3. "!10 this '#(' is never closed"
Account new withdraw: 1; sum; grow: 2.
'😀' size prntNl. "!10 nothing implements #prntNl; did you mean #printNl?"
