"A kind of number joins in arithmetic as it does in GNU Smalltalk."
Number subclass: Boxed [
    | number |
    number [ ^number ]
    number: aNumber [ number := aNumber ]
    generality [ ^900 ]
    coerce: aNumber [ ^Boxed new number: aNumber ]
    - other [
        ^other generality = self generality
            ifTrue: [self coerce: number - other number]
            ifFalse: [self retryDifferenceCoercing: other]
    ]
    printOn: aStream [ aStream << '<'; print: number; << '>' ]
]
one := Boxed new number: 1.
{3 - one. one - 3. 0.5 - one. one - 0.5. 1/4 - one} printNl. "=> #(<2> <-2> <-0.5> <0.5> <(-3/4)>)"
