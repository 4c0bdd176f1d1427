Object subclass: Account [
    | balance |
    Rate := 3.
    Account class [ | opened | count [ ^opened ] total [ ^balance ] ] "!59 balance is not defined; a class method does not see instance variables"
    deposit: amount [ balnce := amount * Rate * Limit ] "!23 balnce is not defined; did you mean balance?"
    fee [ ^fee ] "!12 fee is not defined; methods see only the top-level variables that start with a capital"
    tidy [
        | unused written _kept | "?11 unused is never used" "?18 written is assigned, but never read"
        written := _kept := 1.
        ^self.
        balance printNl "?9 this code is never reached"
    ]
]
Acount subclass: Savings [ interest [ ^anything + self whatever ] ] "!1 there is no class named Acount; did you mean Account?"
Strng extend [ shout [ ^self , '!' ] ] "!1 there is no class named Strng; did you mean String?"
Limit := 10.
fee := OrderdCollection new. "!8 OrderdCollection is not defined; did you mean OrderedCollection?"
fees printNl. "!1 fees is not defined; did you mean fee?"
