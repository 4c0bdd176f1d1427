"The syntax that Cuis and GNU Smalltalk add."
Object subclass: Ratio [
    : other [ ^#colon ]
    ^ other [ ^#caret ]
    cache [ ^##(OrderedCollection new) ]
    table [ ^`| n | n := 2. {n. n * n}` ]
]
{Ratio new : 1. Ratio new ^ 2. Ratio new ^2. Ratio new perform: #^ with: 0. #: numArgs} printNl.
"=> #(#colon #caret #caret #caret 1)"
Ratio new cache add: 1.
{Ratio new cache size. Ratio new table. Ratio new table == Ratio new table} printNl. "=> #(1 #(2 4) true)"
(#(3 1 2) collect: [:each | each * 2] :: sorted :: first + 1) printNl. "=> 3"
#[1.0 2.5] printNl. "=> a Float64Array(1.0 2.5)"
{$<16r41>. $<955>. $<. $< > $;} printNl. "=> #($A $λ $< true)"
#{Smalltalk.Array} value printNl. "=> Array"
#('[:x | x foo' 'x at :y' '#(##(1))' '$<16r110000>' '1 :: . 2' '`1') do: [:each |
    [Smalltalk evaluate: each , String lf , '^1'] on: SyntaxError do: [:error | error messageText displayNl]].
"=> expected '.' or ']', but found '^'"
"=> expected '.' to end the statement, but found ':'"
"=> a literal array cannot hold this; write the array in braces"
"=> a code point is an integer up to 16r10FFFF"
"=> expected a message after '::', but found '.'"
"=> expected '.' or '`', but found '^'"
