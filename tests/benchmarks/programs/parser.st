"Scans, parses, evaluates and prints the formulas of a calculator with variables."
Object subclass: Constant [
    | value |
    value: anInteger [ value := anInteger ]
    valueIn: variables [ ^value ]
    printOn: aStream [ aStream print: value ]
]

Object subclass: Variable [
    | name |
    name: aString [ name := aString ]
    valueIn: variables [ ^variables at: name ifAbsent: [1] ]
    printOn: aStream [ aStream nextPutAll: name ]
]

Object subclass: Operation [
    | selector left right |
    left: a selector: aSymbol right: b [
        left := a.
        selector := aSymbol.
        right := b
    ]
    valueIn: variables [ ^((left valueIn: variables) perform: selector with: (right valueIn: variables)) \\ 10007 ]
    printOn: aStream [ aStream << '(' << left << ' ' << selector << ' ' << right << ')' ]
]

Object subclass: Scanner [
    | input |

    tokensOf: text [
        | tokens |
        input := ReadStream on: text.
        tokens := OrderedCollection new.
        [input skipSeparators. input atEnd] whileFalse: [tokens add: self nextToken].
        ^tokens
    ]
    nextToken [
        input peek isDigit ifTrue: [^#number -> (self takeWhile: [:each | each isDigit]) asNumber].
        input peek isLetter ifTrue: [^#name -> (self takeWhile: [:each | each isAlphaNumeric])].
        ^input next asSymbol -> nil
    ]
    takeWhile: aBlock [
        | out |
        out := WriteStream on: String new.
        [input atEnd not and: [aBlock value: input peek]] whileTrue: [out nextPut: input next].
        ^out contents
    ]
]

Object subclass: Parser [
    | tokens |

    parse: text [
        tokens := (Scanner new tokensOf: text) readStream.
        ^self sum
    ]
    sum [ ^self chainOf: [self product] joinedBy: #(#+ #-) ]
    product [ ^self chainOf: [self primary] joinedBy: #(#*) ]
    chainOf: operand joinedBy: operators [
        | tree |
        tree := operand value.
        [tokens atEnd not and: [operators includes: tokens peek key]]
            whileTrue: [tree := Operation new left: tree selector: tokens next key right: operand value].
        ^tree
    ]
    primary [
        | token tree |
        token := tokens next.
        token key = #number ifTrue: [^Constant new value: token value].
        token key = #name ifTrue: [^Variable new name: token value].
        token key = #'(' ifFalse: [^self error: 'Unexpected ' , token key].
        tree := self sum.
        tokens next key = #')' ifFalse: [^self error: 'A parenthesis is not closed'].
        ^tree
    ]
]

Object subclass: Author [
    | dice |

    initialize [ dice := Dice new ]
    name [ ^(dice pick: #('rate' 'total' 'x' 'width')) , (dice roll: 20) printString ]
    formula: depth [
        | text |
        depth = 0 ifTrue: [^(dice roll: 2) = 1 ifTrue: [self name] ifFalse: [(dice roll: 999) printString]].
        text := (self formula: depth - 1) , (dice pick: #(' + ' ' - ' ' * ')) , (self formula: (dice roll: depth) - 1).
        ^(dice roll: 3) = 1 ifTrue: ['(' , text , ')'] ifFalse: [text]
    ]
]

author := Author new.
variables := Dictionary new.
printed := 0.
30000 * Scale timesRepeat: [| tree |
    tree := Parser new parse: (author formula: 6).
    variables at: author name put: (tree valueIn: variables).
    printed := printed + tree printString size].
printed printNl.
variables values sum printNl.
